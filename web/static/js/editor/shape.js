// The controls for a draft's title, kind and size.

import { button, field, iconButton, select } from "../controls.js";
import { html } from "../dom.js";
import { kindChoices, kindOf, sizeOf } from "../grids.js";
import { clearClues } from "./clues.js";
import { clearDigits, clearWalls, hasFreeWalls } from "./drafts.js";
import { boxOf, reshape, splice } from "./reshaping.js";

const AXES = ["row", "column"];

/**
 * Unless `resizable`, the grid keeps its size, as one that lies on a photo must.
 * Gives the `fields` for kind and size, and the `rest`.
 */
export function shapeControls(store, stage, resizable) {
  const draft = store.now;
  const [kind, size] = [kindOf(draft), sizeOf(draft)];
  const apply = (change, ...values) => store.change(change(store.now, ...values));
  const action = (iconName, label, onclick, disabled = false) =>
    button(iconName, label, onclick, { "data-key": label, disabled });

  const fits = ({ sides, isSquare }) =>
    size.every((side) => sides.includes(side)) && (!isSquare || size[0] === size[1]);
  const kinds = kindChoices((each) => resizable || fits(each));
  const canGrow = (axis, count) => kind.sides.includes(size[axis] + count);

  const stepper = (label, axis, noun) => {
    const step = (iconName, verb, count) => {
      const wanted = size.map((side, at) => side + count * (at === axis || kind.isSquare));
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
    const boxes = (resizable ? kind.sides : [size[0]]).flatMap((side) => kind.boxes[side]);
    const choices = boxes.map(([h, w]) => [`${[h, w]}`, `${h * w}×${h * w}, boxes ${h}×${w}`]);
    return select("Size", choices, boxOf(draft), (value) => {
      const [height, width] = value.split(",").map(Number);
      apply(reshape, draft.kind, [height * width, height * width], [height, width]);
    });
  };
  const atCursor = (count) => (noun, axis) =>
    action(
      count > 0 ? "plus" : "minus",
      `${count > 0 ? "Insert" : "Delete"} ${noun} here`,
      () => apply(splice, axis, stage.cursor[axis], count),
      !canGrow(axis, count),
    );

  const hasBoxes = kind.blocks === "boxes";
  const isFree = resizable && !kind.isSquare;
  const fields = html(
    "div",
    { class: "fields" },
    select("Kind", kinds, draft.kind, (name) => apply(reshape, name, size)),
    hasBoxes && boxChoice(),
    resizable && kind.isSquare && !hasBoxes && stepper("Size", 0, "a row and a column"),
    isFree && [stepper("Rows", 0, "a row"), stepper("Columns", 1, "a column")],
  );
  const rest = [
    html("p", { class: "aside" }, kind.rules),
    html(
      "div",
      { class: "actions" },
      isFree && [AXES.map(atCursor(1)), AXES.map(atCursor(-1))],
      hasFreeWalls(draft) && action("trash", "Clear lines", () => apply(clearWalls)),
      kind.clueKeys.length > 0 && action("trash", "Clear clues", () => apply(clearClues)),
      action("trash", "Clear digits", () => apply(clearDigits)),
    ),
  ];
  return { fields, rest };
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
    if (input.value !== store.now.title) input.value = store.now.title;
  };
  store.watch(update);
  update();
  return field("Title", input);
}
