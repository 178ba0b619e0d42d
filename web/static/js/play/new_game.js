// A new puzzle of a chosen kind, size and grade.

import { select } from "../controls.js";
import { formDialog, whileBusy } from "../dialogs.js";
import { fill, html } from "../dom.js";
import { kindChoices, kindOf } from "../grids.js";
import { playPuzzle } from "../keep/games.js";
import { read, write } from "../keep/storage.js";
import { go } from "../router.js";
import { ask, setup } from "../server.js";

const LAST_WISH = "wish";
const LARGEST_SIDE = 16; // Larger grids take too long to wait for.

export function newGameDialog() {
  const kinds = kindChoices(() => true);
  const usual = (kind) => ({ kind, side: setup.kinds[kind].usualSide });
  const wish = JSON.parse(read(LAST_WISH)) ?? { ...usual(kinds[0][0]), grade: setup.grades[0] };
  const [size, rules] = [html("div"), html("p", { class: "aside" })];
  const showKind = () => {
    const sides = kindOf(wish).sides.filter((side) => side <= LARGEST_SIDE);
    const choices = sides.map((side) => [side, `${side}×${side}`]);
    fill(
      size,
      select("Size", choices, wish.side, (side) => (wish.side = side)),
    );
    rules.textContent = kindOf(wish).rules;
  };
  const pickKind = (kind) => {
    Object.assign(wish, usual(kind));
    showKind();
  };
  const grades = [["", "any"], ...setup.grades.map((label) => [label, label])];
  const fields = html(
    "div",
    { class: "fields" },
    select("Kind", kinds, wish.kind, pickKind),
    size,
    select("Grade", grades, wish.grade, (grade) => (wish.grade = grade)),
  );
  showKind();
  formDialog("New puzzle", [fields, rules], "Start", () => start(wish));
}

async function start(wish) {
  write(LAST_WISH, JSON.stringify(wish));
  const record = await whileBusy("Making a puzzle…", (signal) =>
    ask("page/generate", {}, wish, signal),
  );
  if (record) go(`play/${playPuzzle(record, { grade: record.grade?.label }).id}`);
}
