// The layout that drawing and playing share: a heading and a board, and a panel of controls.

import { button } from "../controls.js";
import { html } from "../dom.js";

export function workbench(heading, stage, ...panel) {
  const head = html("div", { class: "bench-head" }, heading, stage.zoomControls);
  const onclick = (event) => {
    // After a click, Enter and the digits belong to the grid again.
    if (event.detail && event.target.closest("button") && stage.viewport.isConnected) stage.focus();
  };
  return html(
    "div",
    { class: "workbench", onclick },
    html("div", { class: "bench" }, head, stage.element),
    html("div", { class: "panel" }, panel),
  );
}

export function toolbar(...tools) {
  return html("div", { class: "toolbar", role: "group", "aria-label": "Tools" }, tools);
}

export function undoButtons(store) {
  const undo = button("undo", "Undo", () => store.undo());
  const redo = button("redo", "Redo", () => store.redo());
  const update = () => {
    // Not `disabled`, which would drop the keyboard's focus at the last step.
    undo.setAttribute("aria-disabled", String(!store.canUndo));
    redo.setAttribute("aria-disabled", String(!store.canRedo));
  };
  store.watch(update);
  update();
  return [undo, redo];
}
