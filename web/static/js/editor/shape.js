// The controls for a draft's title, kind and size.

import { button, field, iconButton, select } from "../controls.js";
import { html } from "../dom.js";
import { sizeOf } from "../grids.js";
import { setup } from "../server.js";
import { boxOf, clearDigits, clearWalls, reshape, splice } from "./drafts.js";

const AXES = ["row", "column"];

/** Unless `resizable`, the grid keeps its size, as one that lies on a photo must. */
export function shapeControls(store, stage, resizable) {
  const draft = store.now;
  const size = sizeOf(draft);
  const apply = (change, ...values) => store.change(change(store.now, ...values));
  const fits = (kind) =>
    kind === "suguru" || (size[0] === size[1] && setup.sides[kind].includes(size[0]));
  const kinds = Object.entries(setup.kindNames).filter(([kind]) => resizable || fits(kind));
  const action = (iconName, label, onclick, disabled = false) =>
    button(iconName, label, onclick, { "data-key": label, disabled });
  const canGrow = (axis, count) => setup.sides[draft.kind].includes(size[axis] + count);

  const stepper = (label, axis, noun) => {
    const step = (iconName, verb, count) => {
      const wanted = size.map(
        (side, at) => side + count * (at === axis || draft.kind !== "suguru"),
      );
      const attributes = { "data-key": `${verb} ${noun}`, disabled: !canGrow(axis, count) };
      return iconButton(
        iconName,
        `${verb} ${noun}`,
        () => apply(reshape, draft.kind, wanted),
        attributes,
      );
    };
    const parts = [
      step("minus", "Remove", -1),
      html("output", {}, size[axis]),
      step("plus", "Add", 1),
    ];
    return html(
      "div",
      { class: "field" },
      html("span", {}, label),
      html("div", { class: "stepper" }, parts),
    );
  };
  const boxChoice = () => {
    const sides = resizable ? setup.sides.sudoku : [size[0]];
    const boxes = sides.flatMap((side) => setup.boxes[side]);
    const choices = boxes.map(([h, w]) => [`${[h, w]}`, `${h * w}×${h * w}, boxes ${h}×${w}`]);
    return select("Size", choices, boxOf(draft), (value) => {
      const [height, width] = value.split(",").map(Number);
      apply(reshape, "sudoku", [height * width, height * width], [height, width]);
    });
  };
  const atCursor = (count) => (noun, axis) =>
    action(
      count > 0 ? "plus" : "minus",
      `${count > 0 ? "Insert" : "Delete"} ${noun} here`,
      () => apply(splice, axis, stage.cursor[axis], count),
      !canGrow(axis, count),
    );

  const isFree = resizable && draft.kind === "suguru";
  return [
    html(
      "div",
      { class: "fields" },
      select("Kind", kinds, draft.kind, (kind) => apply(reshape, kind, size)),
      draft.kind === "sudoku" && boxChoice(),
      resizable && draft.kind === "jigsaw" && stepper("Size", 0, "a row and a column"),
      isFree && [stepper("Rows", 0, "a row"), stepper("Columns", 1, "a column")],
    ),
    html(
      "div",
      { class: "actions" },
      isFree && [AXES.map(atCursor(1)), AXES.map(atCursor(-1))],
      action("trash", "Clear lines", () => apply(clearWalls), draft.kind === "sudoku"),
      action("trash", "Clear digits", () => apply(clearDigits)),
    ),
  ];
}

export function titleField(store) {
  let typed = null;
  const oninput = () => {
    // A run of typing is undone in one step.
    store.change({ title: input.value }, typed === store.now);
    typed = store.now;
  };
  const input = html("input", { type: "text", maxlength: 200, placeholder: "Optional", oninput });
  const update = () => {
    if (store.now && input.value !== store.now.title) input.value = store.now.title;
  };
  store.watch(update);
  update();
  return field("Title", input);
}
