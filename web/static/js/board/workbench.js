// The layout that drawing and playing share: a heading and a board, and a panel of controls.

import { button, iconButton } from "../controls.js";
import { html } from "../dom.js";

/** The `controls` stay in sight with the board on any screen. The `panel` may need scrolling to. */
export function workbench(heading, stage, controls, ...panel) {
  const rest = html("div", { class: "panel" }, panel);
  const toRest = () => rest.scrollIntoView({ behavior: "smooth" });
  const head = html(
    "div",
    { class: "bench-head" },
    html("div", { class: "heading" }, heading),
    stage.zoomControls,
    iconButton("down", "More", toRest, { class: "square more" }),
  );
  const onclick = (event) => {
    // After a click, Enter and the digits belong to the grid again.
    if (event.detail && event.target.closest("button") && stage.viewport.isConnected) stage.focus();
  };
  const desk = html(
    "div",
    { class: "desk" },
    head,
    stage.element,
    html("div", { class: "controls" }, controls),
  );
  return html("div", { class: "workbench", onclick }, desk, rest);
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
