// Puts the views together, and takes files that are dropped or pasted anywhere.

import { openFile, openText } from "./opening.js";
import { startRouter } from "./router.js";
import { cornersView } from "./views/corners.js";
import { drawView } from "./views/draw.js";
import { photoView } from "./views/photo.js";
import { pickView } from "./views/pick.js";
import { playView } from "./views/play.js";
import { printView } from "./views/print.js";
import { reviewView } from "./views/review.js";
import { startView } from "./views/start.js";

startRouter({
  start: { view: startView(), title: "Start", icon: "home" },
  pick: { view: pickView(), title: "Pick a puzzle", tab: "start" },
  corners: { view: cornersView(), title: "Corners", tab: "photo" },
  photo: { view: photoView(), title: "Photo", icon: "image" },
  draw: { view: drawView(), title: "Draw", icon: "pencil" },
  play: { view: playView(), title: "Play", icon: "grid" },
  print: { view: printView(), title: "Print", icon: "print" },
  review: { view: reviewView(), title: "Review", icon: "book" },
});

function take(event, transfer) {
  const [file] = transfer.files;
  const text = transfer.getData("text/plain").trim();
  const isForField = !file && event.target.closest?.("input, textarea");
  if (isForField || !(file || text)) return;
  event.preventDefault();
  if (document.querySelector("dialog[open]")) return;
  if (file) openFile(file);
  else openText(text);
}

addEventListener("paste", (event) => take(event, event.clipboardData));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  take(event, event.dataTransfer);
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.toggle("dropping", event.dataTransfer.types.includes("Files"));
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) document.body.classList.remove("dropping");
});
