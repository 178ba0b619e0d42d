// Playing a game.

import { Keypad } from "../board/keypad.js";
import { boardKeys } from "../board/keys.js";
import { toolbar, undoButtons, workbench } from "../board/workbench.js";
import { button, card, iconButton, keyHelp, message, setPressed } from "../controls.js";
import { clearNotices } from "../dialogs.js";
import { fill, html } from "../dom.js";
import { countEmpty, describe, kindOf, puzzleOf } from "../grids.js";
import { positionRecord } from "../keep/games.js";
import { Thing } from "../keep/things.js";
import { clock } from "../play/clock.js";
import { gameActions, mistakesOf } from "../play/game_actions.js";
import { Hints } from "../play/hints.js";
import { erase, place, reloadPosition, storePosition, toggleOption } from "../play/moves.js";
import { isEmpty } from "../play/pencil.js";
import { stackCard } from "../play/stack.js";
import { statusCard } from "../play/status.js";
import { Table } from "../play/table.js";
import { ask, latestOnly } from "../server.js";
import { visit } from "../visit.js";

const KEYS = [
  ["Arrows", "move the cursor"],
  ["Digits, Delete", "enter or erase a digit"],
  ["Enter, Escape", "show a hint and apply it; reject it"],
  ["Click an option", "place it, once its cell is chosen"],
  ["Right-click, long press", "strike an option, or give it back"],
  ["Shift + digit", "the same, in the cursor's cell"],
  ["P, X", "digits are pencilled in, or strike, instead of enter"],
  ["O, M", "show options; show broken rules"],
  ["S, R", "store the position; reload it"],
  ["Ctrl + Z, Ctrl + Y", "undo, redo"],
  ["+, −, two fingers", "zoom"],
];

export function playView(id) {
  const game = Thing.find("game", id);
  if (!game) return undefined;
  /** The engine's `facts`, the position last `asked` about, and the `fault` if that failed. */
  let [facts, asked, fault, isWaiting] = [null, null, null, true];
  /** The `mode` is the list that digits go to instead of the entries: struck or notes. */
  let [mode, seenHint, checked] = [null, null, null];
  const table = new Table(game);
  const { stage } = table;
  const hints = new Hints(game, show);
  const shows = () => game.about.shows ?? {};
  const setShown = (name, isShown) => game.keep({ shows: { ...shows(), [name]: isShown } });
  const toggle = (name) => () => setShown(name, !shows()[name]);
  const options = button("options", "Options", toggle("options"), { title: "Show options (O)" });
  const errors = button("alert", "Errors", toggle("errors"), { title: "Show broken rules (M)" });
  const checker = button("check", "Check", check, { "aria-label": "Check against the solution" });
  const pencil = iconButton("pencil", "Pencil marks", () => toggleMode("notes"));
  const strike = iconButton("strike", "Strike options", () => toggleMode("struck"));
  const keypad = new Keypad(enter, { longestRow: 9, extras: [pencil, strike] });
  const [title, progress, grade] = [
    html("h1"),
    html("span", { class: "chip" }),
    html("small", { class: "grade" }),
  ];
  const status = html("div", { class: "status", "aria-live": "polite" });
  const isSolved = () => !isWaiting && !fault && facts.solved;
  const caution = html("p", {}, "It may differ from the puzzle that was printed.");
  const element = workbench(
    [title, progress, grade, clock(game, () => !isSolved())],
    stage,
    [
      toolbar(options, errors, checker, undoButtons(game), hints.lamp),
      keypad.element,
      hints.element,
      status,
    ],
    card(
      "Rules",
      html("p", { class: "aside" }, kindOf(game.now).rules),
      html("a", { href: `techniques.html#${game.now.kind}`, target: "techniques" }, "How to begin"),
      game.about.review && message("unsure", "This reading needs review", caution),
    ),
    gameActions(game),
    stackCard(game),
    keyHelp(KEYS),
  );
  const askFacts = latestOnly("page/position", learn, (error) => learn(facts, error));
  const onKey = boardKeys({
    stage,
    store: game,
    enter,
    shortcuts: {
      enter: () => hints.press(),
      escape: () => hints.reject(),
      o: toggle("options"),
      m: toggle("errors"),
      p: () => toggleMode("notes"),
      x: () => toggleMode("struck"),
      s: () => game.change(storePosition(game.now)),
      r: () => game.change(reloadPosition(game.now)),
    },
  });

  function enter(digit, again = false, isShifted = false) {
    const list = isShifted ? "struck" : mode;
    if (!digit) return game.change(erase(game.now, stage.cursor), again);
    if (!list) return game.change(place(game.now, stage.cursor, digit), again);
    if (!isEmpty(game.now, stage.cursor)) return;
    // A 1 before it was only the first figure.
    for (const each of again ? [1, digit] : [digit]) {
      game.change(toggleOption(game.now, list, [...stage.cursor, each]), again);
    }
    if (list === "struck" && !shows().options) setShown("options", true);
  }

  function toggleMode(list) {
    mode = mode === list ? null : list;
    if (mode === "struck") setShown("options", true);
    render();
  }

  async function check() {
    const cells = await mistakesOf(game);
    checked = cells && { position: game.now, cells };
    hints.reject();
  }

  function learn(answer, error = null) {
    [facts, fault, isWaiting] = [answer, error, false];
    show();
  }

  function retry() {
    asked = null;
    clearNotices();
    render();
  }

  function render() {
    if (asked !== game.now) {
      isWaiting = true;
      askFacts(positionRecord((asked = game.now)));
    }
    title.textContent = game.now.title ?? describe(game.now);
    grade.textContent = game.about.grade ?? "";
    keypad.show(game.now);
    keypad.element.dataset.mode = mode ?? "";
    setPressed(options, Boolean(shows().options));
    setPressed(errors, Boolean(shows().errors));
    setPressed(pencil, mode === "notes");
    setPressed(strike, mode === "struck");
    show();
  }

  function show() {
    if (!element.isConnected) return; // An answer may come after the player has left.
    element.setAttribute("aria-busy", String(isWaiting));
    const left = countEmpty(game.now);
    const slips = shows().errors && facts && !fault ? facts.slips : null;
    const mistakes = checked?.position === game.now ? checked.cells : null;
    const hint = hints.shown;
    hints.render();
    const showsOptions = shows().options && !fault;
    table.draw({ facts, hint, mode, showsOptions, slips: slips ?? [], mistakes: mistakes ?? [] });
    progress.className = `chip ${isSolved() ? "good" : game.about.review ? "unsure" : ""}`;
    progress.textContent = isSolved() ? "Solved" : `${left} to go`;
    const isFull = !left && !isWaiting;
    const words = statusCard({ fault, retry, isSolved: isSolved(), isFull, slips, mistakes });
    if (status.textContent !== (words?.textContent ?? "")) fill(status, words);
    const subject = hint?.step ?? hint?.mistakes;
    if (subject && subject !== seenHint) pointTo(hint);
    if (!subject && seenHint) stage.lookBack();
    seenHint = subject;
  }

  /** The cursor goes along, so that typing the hint's digit puts it where it belongs. */
  function pointTo({ step, mistakes }) {
    const cells = step ? [...step.placements, ...step.eliminations, ...step.cells] : mistakes;
    stage.moveTo(cells[0].slice(0, 2));
    stage.lookAt(cells);
  }

  if (game.about.grade === undefined) askGrade(game);
  game.watch(render);
  return { ids: [id], element, onKey, render, focus: () => stage.focus() };
}

/** A game does without its grade, so a fault only means that the next visit asks again. */
async function askGrade(game) {
  const answer = await ask("page/grade", puzzleOf(game.now), {}, visit()).catch(() => null);
  if (answer) game.keep({ grade: answer.grade });
}
