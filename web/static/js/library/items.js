// One grid of the library: its tile, and what can be done with it.

import { button, message, sentence } from "../controls.js";
import { openDialog, whileBusy } from "../dialogs.js";
import { html, parseMarks } from "../dom.js";
import { downloadsDialog } from "../downloads.js";
import { exportDialog } from "../exporting.js";
import { kindOf, puzzleOf } from "../grids.js";
import { playPuzzle } from "../keep/games.js";
import { addToSheets } from "../keep/sheets.js";
import { go } from "../router.js";
import { ask } from "../server.js";

const joined = (...parts) => parts.filter(Boolean).join(" · ");
const isPuzzle = ({ role }) => role === "puzzle";
const nameOf = (item) => item.title || (isPuzzle(item) ? `No. ${item.number}` : "Answer grid");
const shapeOf = (item) => `${item.size.join("×")} ${kindOf(item).title}`;
const sourceOf = ({ source, page }) => joined(source.split(/[\\/]/).at(-1), page && `page ${page}`);

export function itemTile(item, selection) {
  const onchange = ({ target }) => selection.set([item.id], target.checked);
  const naming = { "aria-label": `Select ${nameOf(item)}`, "data-id": item.id };
  const tick = html(
    "label",
    { class: "tick" },
    html("input", { type: "checkbox", onchange, ...naming }),
  );
  const words = [
    html("strong", {}, nameOf(item)),
    html("small", {}, joined(shapeOf(item), item.grade)),
    html("small", { class: "source" }, sourceOf(item)),
    html("span", { class: `chip ${moodOf(item)}` }, item.state),
  ];
  const open = () => itemDialog(item);
  return html(
    "div",
    { class: "shelved" },
    html("button", { type: "button", class: "tile", onclick: open }, picture(item), words),
    isPuzzle(item) && tick,
  );
}

function moodOf(item) {
  if (!isPuzzle(item) || (item.isSound && item.isDuplicate)) return "plain";
  return item.isSound ? "good" : "unsure";
}

function picture({ thumbnail }) {
  const figure = parseMarks(thumbnail).firstChild;
  figure?.setAttribute("class", "board thumbnail");
  figure?.setAttribute("aria-hidden", "true");
  return figure;
}

function itemDialog(item) {
  const facts = Object.entries({
    Number: item.number,
    Kind: shapeOf(item),
    Grade: item.grade,
    Level: item.level,
    Section: item.runningHead,
    Source: joined(item.source, item.page && `page ${item.page}`),
    State: joined(item.state, item.isCorrected && "corrected"),
  })
    .filter(([, value]) => value)
    .map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
  const stem = `puzzle-${item.number}`;
  const action = (iconName, label, act, attributes) => {
    const fetchAndAct = async () => {
      dialog.close();
      const whole = await whileBusy("Opening…", (signal) =>
        ask(`page/library/${item.id}`, undefined, {}, signal),
      );
      // Without the digits that someone has written into it.
      if (whole) act({ ...puzzleOf(whole.record), review: whole.needsReview });
    };
    return button(iconName, label, fetchAndAct, attributes);
  };
  const play = (record) =>
    go(`play/${playPuzzle(record, { stem, grade: item.grade || undefined }).id}`);
  const isInDoubt = isPuzzle(item) && !item.isSound;
  const advice = html("p", {}, "Review it before you play or print it.");
  const dialog = openDialog(
    nameOf(item),
    html("div", { class: "about" }, picture(item), html("dl", {}, facts)),
    isInDoubt && message("unsure", sentence(item.state), advice),
    html(
      "div",
      { class: "actions" },
      isPuzzle(item) && action("play", "Play", play, { class: !isInDoubt && "primary" }),
      button("book", "Review", () => go(`review/${item.id}`), { class: isInDoubt && "primary" }),
      isPuzzle(item) && [
        action("print", "Add to print", (record) => addToSheets([record])),
        action("share", "Export", (record) => exportDialog(record, stem)),
        action("download", "Lesson or picture", (record) => downloadsDialog(record, stem)),
      ],
    ),
  );
}
