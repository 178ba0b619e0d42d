// Puts the views together, and takes files that are dropped or pasted anywhere.

import { complain } from "./dialogs.js";
import { migrate } from "./keep/migration.js";
import { Thing, newId } from "./keep/things.js";
import { latestReading } from "./keep/uploads.js";
import { openFile, openText } from "./opening.js";
import { startRouter } from "./router.js";
import { setup } from "./server.js";
import { cornersView } from "./views/corners.js";
import { drawView } from "./views/draw.js";
import { libraryView } from "./views/library.js";
import { photoView } from "./views/photo.js";
import { pickView } from "./views/pick.js";
import { playView } from "./views/play.js";
import { printView } from "./views/print.js";
import { reviewView } from "./views/review.js";
import { startView } from "./views/start.js";

const latest = (sort) => () => Thing.all(sort).map(({ id }) => [id])[0];
const latestDrawing = () => latest("drawing")() ?? [newId()];

await migrate().catch(complain);
startRouter({
  start: { open: startView, title: "Start", icon: "home" },
  pick: { open: pickView, title: "Pick a puzzle", tab: "start", latest: latest("upload") },
  corners: { open: cornersView, title: "Corners", tab: "photo", latest: latest("upload") },
  photo: { open: photoView, title: "Photo", icon: "image", latest: latestReading },
  draw: { open: drawView, title: "Draw", icon: "pencil", latest: latestDrawing },
  play: { open: playView, title: "Play", icon: "grid", latest: latest("game") },
  print: { open: printView, title: "Print", icon: "print" },
  ...(setup.hasCollection && {
    library: { open: libraryView, title: "Library", icon: "shelf", latest: () => [""] },
    review: { open: reviewView, title: "Review", icon: "book" },
  }),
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
