// The solution, a hint or the mistakes as a picture: on the photo itself, or on a clean grid.

import { button } from "./controls.js";
import { openDialog, whileBusy } from "./dialogs.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";
import { puzzleOf } from "./grids.js";
import { send } from "./server.js";

export const VIEWS = { photo: "Photo", crop: "Straightened", clean: "Clean grid" };
const SHOWS = {
  solution: ["The solution", "solved"],
  hint: ["A hint", "hint"],
  mistakes: ["Your digits, checked", "checked"],
  why: ["Your digits, checked", "why"],
  bands: ["The bands", "bands"],
};
const UNSOLVED = ["This reading has no single solution", "unsolved"];
const CRAMPED = "The photo has no room for all the words. The straightened grid has.";

/** Several readings of one page. */
export const solvePage = (file, stem, records) => {
  const lean = ({ mesh, source, entries, doubts, ...record }) => ({
    ...puzzleOf(record),
    mesh,
    source,
    entries,
    doubts,
  });
  return showPicture(file, stem, records.map(lean), "solution");
};

export function sendToDraw(route, records, file, view, query, signal) {
  const body = new Blob([JSON.stringify(records), "\n", view === "clean" ? "" : file]);
  const where = { crop: view === "crop", clean: view === "clean", name: file?.name };
  return send(route, body, { ...query, ...where }, signal);
}

export const saidIn = ({ headers }) => decodeURIComponent(headers.get("PuzzleLens-Text"));

/** `stem` names the download. Says whether the picture came. */
export async function showPicture(file, stem, records, show, view = "photo") {
  const drawn = await whileBusy("Drawing…", async (signal) => {
    const response = await sendToDraw("api/draw", records, file, view, { show }, signal);
    return { picture: await response.blob(), response };
  });
  if (!drawn) return false;
  const { picture, response } = drawn;
  const says = (name, value) => response.headers.get(`PuzzleLens-${name}`) === value;
  const [title, label] = says("Solved", "0") ? UNSOLVED : SHOWS[show];
  const href = URL.createObjectURL(picture);
  const suffix = picture.type === "image/png" ? "png" : "jpg";
  const download = [stem, label, view !== "photo" && view, suffix].filter(Boolean).join(".");
  const other = ([name, text]) => {
    const redraw = async () =>
      (await showPicture(file, stem, records, show, name)) && dialog.close();
    return button(null, text, redraw, { "aria-pressed": String(name === view) });
  };
  const hasViews = file && !Array.isArray(records);
  const naming = { role: "group", "aria-label": "Drawn on" };
  const words = [saidIn(response), hasViews && says("Cramped", "true") && CRAMPED];
  const dialog = openDialog(
    title,
    html("img", { src: href, alt: title }),
    html("p", { class: "said", tabindex: 0 }, words.filter(Boolean).join("\n")),
    hasViews && html("div", { class: "segments", ...naming }, Object.entries(VIEWS).map(other)),
    html(
      "div",
      { class: "choices" },
      html("a", { class: "button", href, target: "_blank" }, icon("corners"), "Full size"),
      html("a", { class: "button primary", href, download }, icon("download"), "Download"),
    ),
  );
  dialog.classList.add("picture");
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
  return true;
}
