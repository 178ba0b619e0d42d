// Showing the solution, a hint or the mistakes on the photo itself.

import { openDialog, whileBusy } from "./dialogs.js";
import { html } from "./dom.js";
import { icon } from "./icons.js";
import { upload } from "./keep/upload.js";
import { send } from "./server.js";

const SHOWS = {
  solution: ["The solution on the photo", "solved"],
  hint: ["A hint on the photo", "hint"],
  mistakes: ["Your digits, checked", "checked"],
};

export async function showOnPhoto(record, show) {
  const { name } = upload.found;
  const body = new Blob([JSON.stringify(record), "\n", upload.file]);
  const drawn = await whileBusy("Drawing on the photo…", async (signal) => {
    const response = await send("api/draw", body, { show, name }, signal);
    const text = decodeURIComponent(response.headers.get("PuzzleLens-Text"));
    return { picture: await response.blob(), text };
  });
  if (!drawn) return;
  const { picture, text } = drawn;
  const [title, label] = SHOWS[show];
  const href = URL.createObjectURL(picture);
  const suffix = picture.type === "image/png" ? "png" : "jpg";
  const download = `${name.replace(/\.[^.]*$/, "")}.${label}.${suffix}`;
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
