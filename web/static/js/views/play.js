// Playing the game.

import { Keypad } from "../board/keypad.js";
import { boardKeys, digitOf } from "../board/keys.js";
import { toolbar, undoButtons, workbench } from "../board/workbench.js";
import { button, card, iconButton, keyHelp, message, setPressed } from "../controls.js";
import { complain } from "../dialogs.js";
import { fill, html } from "../dom.js";
import { countEmpty, describe, isSamePuzzle, kindOf, largestDigit } from "../grids.js";
import { game, positionRecord } from "../keep/games.js";
import { Kept } from "../keep/kept.js";
import { gameActions } from "../play/game_actions.js";
import { Hints } from "../play/hints.js";
import { place, reloadPosition, storePosition, toggleStrike } from "../play/moves.js";
import { isEmpty } from "../play/pencil.js";
import { stackCard } from "../play/stack.js";
import { Table } from "../play/table.js";
import { latestOnly } from "../server.js";

const MOST_SLIPS_TOLD = 4;
const KEYS = [
  ["Arrows", "move the cursor"],
  ["Digits, Delete", "enter or erase a digit"],
  ["Enter, Escape", "show a hint and apply it; reject it"],
  ["Click an option", "place it; on a touch screen, tap its cell first"],
  ["Right-click, long press", "strike an option, or give it back"],
  ["Shift + digit", "the same, in the cursor's cell"],
  ["X", "digits strike instead of enter"],
  ["O, M", "show options; show errors"],
  ["S, R", "store the position; reload it"],
  ["Ctrl + Z, Ctrl + Y", "undo, redo"],
  ["+, −, two fingers", "zoom"],
];

const shows = new Kept("shows", { options: false, errors: false });

export function playView() {
  /** The engine's `facts`, and the game that was last `asked` about. */
  let [facts, asked, isStriking, seenHint] = [null, null, false, null];
  const table = new Table();
  const { stage } = table;
  const hints = new Hints(() => show());
  const toggle = (name) => () => shows.update({ [name]: !shows.value[name] });
  const options = button("options", "Options", toggle("options"), { title: "Show options (O)" });
  const errors = button("alert", "Errors", toggle("errors"), { title: "Show errors (M)" });
  const strike = iconButton("strike", "Strike options", toggleStriking);
  const keypad = new Keypad(enter, { longestRow: 8, extras: [strike] });
  const [title, progress] = [html("h1"), html("span", { class: "chip" })];
  const status = html("div", { class: "status", "aria-live": "polite" });
  const [kindTitle, rules] = [html("span"), html("p", { class: "aside" })];
  const actions = gameActions();
  const element = workbench(
    html("div", { class: "heading" }, title, progress),
    stage,
    toolbar(options, errors, undoButtons(game), hints.lamp),
    hints.element,
    keypad.element,
    status,
    card(kindTitle, rules),
    stackCard(),
    actions.element,
    keyHelp(KEYS),
  );
  const askFacts = latestOnly("page/position", learn, complain);
  const sharedKeys = boardKeys({
    stage,
    store: game,
    enter,
    shortcuts: {
      enter: () => hints.press(),
      escape: () => hints.reject(),
      o: toggle("options"),
      m: toggle("errors"),
      x: toggleStriking,
      s: () => game.change(storePosition(game.now)),
      r: () => game.change(reloadPosition(game.now)),
    },
  });

  function enter(digit, again = false) {
    if (!isStriking || !digit) return game.change(place(game.now, stage.cursor, digit), again);
    if (again) strikeDigit(1, true); // It was only the first figure.
    strikeDigit(digit, again);
  }

  function strikeDigit(digit, joined = false) {
    if (!isEmpty(game.now, stage.cursor) || digit > largestDigit(game.now)) return;
    game.change(toggleStrike(game.now, [...stage.cursor, digit]), joined);
    if (!shows.value.options) shows.update({ options: true });
  }

  function toggleStriking() {
    isStriking = !isStriking;
    shows.update({ options: shows.value.options || isStriking });
  }

  function onKey(event) {
    const isShifted = event.shiftKey && !(event.ctrlKey || event.metaKey || event.altKey);
    // With Shift the key is a sign such as "!", except where digits themselves need Shift.
    const figure = !/^\d$/.test(event.key) && /^Digit(\d)$/.exec(event.code)?.[1];
    const letter = /^[a-z]$/i.test(event.key) && event.key.toUpperCase();
    const digit = isShifted && digitOf(game.now, figure || letter, largestDigit(game.now));
    if (!digit) return sharedKeys(event);
    strikeDigit(digit);
    return true;
  }

  function learn(answer) {
    facts = answer;
    element.setAttribute("aria-busy", "false");
    show();
  }

  function render() {
    if (!asked || !isSamePuzzle(asked, game.now)) facts = null;
    if (asked !== game.now) {
      element.setAttribute("aria-busy", "true");
      askFacts(positionRecord((asked = game.now)));
    }
    title.textContent = game.now.title ?? describe(game.now);
    kindTitle.textContent = kindOf(game.now).title;
    rules.textContent = kindOf(game.now).rules;
    keypad.show(game.now);
    keypad.element.classList.toggle("striking", isStriking);
    setPressed(options, shows.value.options);
    setPressed(errors, shows.value.errors);
    setPressed(strike, isStriking);
    actions.update();
    show();
  }

  function show() {
    if (!element.isConnected) return; // An answer may come after the player has left.
    const left = countEmpty(game.now);
    const isSolved = !left && facts?.solved;
    const slips = shows.value.errors && facts ? facts.slips : [];
    const hint = hints.shown;
    hints.render();
    table.draw({ facts, hint, slips, isStriking, showsOptions: shows.value.options });
    progress.className = isSolved ? "chip good" : "chip";
    progress.textContent = isSolved ? "Solved" : `${left} to go`;
    const isFull = !left && element.getAttribute("aria-busy") === "false";
    const words = statusWords(isSolved, isFull, slips);
    if (status.textContent !== (words?.textContent ?? "")) fill(status, words);
    const subject = hint?.step ?? hint?.mistakes;
    if (subject && subject !== seenHint) stage.lookAt(hint.mistakes ?? cellsChanged(hint.step));
    seenHint = subject;
  }

  for (const store of [game, shows]) store.watch(() => element.isConnected && game.now && render());
  return { element, onKey, isReady: () => Boolean(game.now), render, focus: () => stage.focus() };
}

const cellsChanged = ({ cells, placements, eliminations }) => [
  ...cells,
  ...placements,
  ...eliminations,
];

function statusWords(isSolved, isFull, slips) {
  const line = (text) => html("p", {}, text);
  if (isSolved) return card(null, message("good", "Solved", line("Every digit is right.")));
  if (slips.length) {
    const more = slips.length - MOST_SLIPS_TOLD;
    const told = slips.slice(0, MOST_SLIPS_TOLD).map((slip) => line(slip.text));
    return card(
      null,
      message("bad", "Against the rules", told, more > 0 && line(`And ${more} more.`)),
    );
  }
  const advice = line("Errors or a hint will show where.");
  return isFull ? card(null, message("unsure", "The grid is full, but not right", advice)) : null;
}
