// Showing the solution, a hint or the mistakes on the photo itself.

import { openDialog, whileBusy } from "./dialogs.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";
import { puzzleOf } from "./grids.js";
import { send } from "./server.js";

const SHOWS = {
  solution: ["The solution on the photo", "solved"],
  hint: ["A hint on the photo", "hint"],
  mistakes: ["Your digits, checked", "checked"],
};
const UNSOLVED = ["This reading has no single solution", "unsolved"];

/** `stem` names the download. */
export const showOnPhoto = (file, stem, record, show) =>
  showDrawn("api/draw", record, file, stem, show);

/** Several readings of one page. */
export const solvePage = (file, stem, records) => {
  const lean = ({ mesh, source, entries, doubts, ...record }) => ({
    ...puzzleOf(record),
    mesh,
    source,
    entries,
    doubts,
  });
  return showDrawn("api/draw", records.map(lean), file, stem, "solution");
};

async function showDrawn(route, records, file, stem, show) {
  const body = new Blob([JSON.stringify(records), "\n", file]);
  const drawn = await whileBusy("Drawing on the photo…", async (signal) => {
    const response = await send(route, body, { show, name: file.name }, signal);
    return { picture: await response.blob(), headers: response.headers };
  });
  if (!drawn) return;
  const { picture, headers } = drawn;
  const text = decodeURIComponent(headers.get("PuzzleLens-Text"));
  const [title, label] = headers.get("PuzzleLens-Solved") === "0" ? UNSOLVED : SHOWS[show];
  const href = URL.createObjectURL(picture);
  const suffix = picture.type === "image/png" ? "png" : "jpg";
  const download = `${stem}.${label}.${suffix}`;
  const dialog = openDialog(
    title,
    html("img", { src: href, alt: title }),
    html("p", { class: "said", tabindex: 0 }, text),
    html(
      "div",
      { class: "choices" },
      html("a", { class: "button", href, target: "_blank" }, icon("corners"), "Full size"),
      html("a", { class: "button primary", href, download }, icon("download"), "Download"),
    ),
  );
  dialog.classList.add("picture");
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
}
