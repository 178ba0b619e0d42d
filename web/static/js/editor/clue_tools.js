// The editor's tools for clues. A kind gets those whose key is among its `clueKeys`.
//
// A tool has its `controls()`, and `tap(point)`, which says whether it took the tap. It may have
// `stroke(cells)` for a drag, `beside(edge)` for Shift and an arrow, `onKey(key)`, `marks()` to lay
// on the board, and `say(cell)` for a screen reader.

import { inCells } from "../board/drawing.js";
import { button, iconButton, setPressed } from "../controls.js";
import { html } from "../dom.js";
import { cellName, isSame, isWhite, kindOf } from "../grids.js";
import {
  OPERATOR_SIGNS,
  cageAt,
  cageLabel,
  headOf,
  holds,
  operatorsOf,
  runAt,
  setBlack,
  setCage,
  setOperator,
  setRunTarget,
  setSign,
  setTarget,
  signAt,
  stepped,
} from "./clues.js";
import { TargetPad } from "./target_pad.js";
import { nearestEdge } from "./wall_pen.js";

const SIGN_REACH = 0.3; // In cells, from the line between two.
const NEXT_SIGN = { "": "<", "<": ">", ">": "" };
const OTHER_WAY = { across: "down", down: "across" };
const [SUM_FIGURES, PRODUCT_FIGURES] = [2, 8];

/** By name. `onchange` is called when a tool has something new to show. */
export function clueTools(store, stage, onchange) {
  const tools = [CageTool, SignTool, BlackTool, SumTool].map(
    (Each) => new Each(store, stage, onchange),
  );
  return new Map(tools.map((tool) => [tool.key, tool]));
}

class Tool {
  constructor(store, stage, onchange) {
    Object.assign(this, { store, stage, onchange });
  }

  suits(draft) {
    return kindOf(draft).clueKeys.includes(this.key);
  }

  apply(change, ...values) {
    this.store.change(change(this.store.now, ...values));
  }

  has([row, col]) {
    return this.store.now.givens[row]?.[col] !== undefined;
  }

  /** Of the two cells of an edge at the cursor, the other. */
  across(edge) {
    return edge.find((cell) => !isSame(cell, this.stage.cursor));
  }
}

const help = (text) => html("p", { class: "aside" }, text);
const cellUnder = ([x, y]) => [Math.floor(y), Math.floor(x)];

class CageTool extends Tool {
  key = "cages";
  icon = "cage";
  label = "Cages";
  #help = help("Drag across a cage's cells, then enter its target.");
  #operators = new Map(
    Object.entries(OPERATOR_SIGNS).map(([op, sign]) => [
      op,
      button(null, sign, () => this.#operate(op)),
    ]),
  );
  #pad = new TargetPad(this.store, () => {
    const { cells, target } = this.#cage;
    const figures = operatorsOf(this.store.now).length ? PRODUCT_FIGURES : SUM_FIGURES;
    const set = (value) => setTarget(this.store.now, cells[0], value);
    return { place: `${cells[0]}`, target, figures, set };
  });
  #keys = null;

  get #cage() {
    return cageAt(this.store.now, this.stage.cursor);
  }

  controls() {
    const { kind } = this.store.now;
    if (this.#keys?.kind !== kind) {
      const alone = () => this.stroke([this.stage.cursor]);
      const operators = operatorsOf(this.store.now).map((op) => this.#operators.get(op));
      const extras = [iconButton("cage", "Make this cell a cage", alone), ...operators];
      this.#keys = { kind, element: this.#pad.build(extras) };
    }
    for (const [op, key] of this.#operators) setPressed(key, op === this.#cage.op);
    return [this.#help, this.#keys.element];
  }

  tap() {
    this.#pad.restart();
    return false;
  }

  stroke(cells) {
    this.apply(setCage, cells);
    this.#pad.restart();
    this.stage.moveTo(cells.at(-1));
  }

  /** The cursor takes the next cell into its cage. From a cage with no end yet, it starts one. */
  beside(edge) {
    const [next, { cells, target }] = [this.across(edge), this.#cage];
    const starts = target === null && holds(cells, next);
    const kept = starts ? [this.stage.cursor] : cells.filter((cell) => !isSame(cell, next));
    this.stroke([...kept, next]);
  }

  onKey(key) {
    const op = key.replace(/^x$/i, "*");
    if (!operatorsOf(this.store.now).includes(op)) return this.#pad.onKey(key);
    this.#operate(op);
    return true;
  }

  marks() {
    const { cells } = this.#cage;
    return this.store.now.cages.length > 1 && inCells(cells, "chosen");
  }

  say(cell) {
    const cage = cageAt(this.store.now, cell);
    return `cage ${cageLabel(this.store.now, cage)} at ${cellName(this.store.now, cage.cells[0])}`;
  }

  /** A second press leaves the cage with none. */
  #operate(op) {
    this.apply(setOperator, this.#cage.cells[0], op === this.#cage.op ? "" : op);
  }
}

class SignTool extends Tool {
  key = "less";
  icon = "sign";
  label = "Signs";
  #help = help("Tap between two cells to set, turn or erase a sign.");

  controls() {
    return [this.#help];
  }

  tap(point) {
    const { edge, distance } = nearestEdge(point);
    const isTaken = distance < SIGN_REACH && edge.every((cell) => this.has(cell));
    if (isTaken) this.beside(edge);
    return isTaken;
  }

  beside(edge) {
    this.apply(setSign, edge, NEXT_SIGN[signAt(this.store.now, edge)]);
  }

  say(cell) {
    const draft = this.store.now;
    const words = ([smaller, larger]) =>
      isSame(smaller, cell)
        ? `less than ${cellName(draft, larger)}`
        : `more than ${cellName(draft, smaller)}`;
    return draft.less
      .filter((pair) => holds(pair, cell))
      .map(words)
      .join(", ");
  }
}

class BlackTool extends Tool {
  key = "black";
  icon = "black";
  label = "Black";
  #help = help("Tap or drag across cells to turn them black, or white again.");

  controls() {
    return [this.#help];
  }

  tap(point) {
    if (this.has(cellUnder(point))) this.stroke([cellUnder(point)]);
    return true;
  }

  /** The first cell decides which colour they all get. */
  stroke(cells) {
    const isBlack = isWhite(this.store.now, cells[0]);
    const paint = (draft, cell) => ({ ...draft, ...setBlack(draft, cell, isBlack) });
    this.store.change(cells.reduce(paint, this.store.now));
  }

  beside(edge) {
    this.stroke([this.across(edge)]);
  }
}

class SumTool extends Tool {
  key = "runs";
  icon = "sum";
  label = "Sums";
  #dir = "across";
  #help = help("Tap a black cell's upper or lower half, then enter that sum.");
  #pad = new TargetPad(this.store, () => {
    const run = this.#run;
    const set = (value) => setRunTarget(this.store.now, run.dir, headOf(run), value);
    return run && { ...run, place: `${run.dir} ${run.cells[0]}`, figures: SUM_FIGURES, set };
  });
  #keys = this.#pad.build([iconButton("turn", "Across or down", () => this.#turn())]);

  get #run() {
    return runAt(this.store.now, this.stage.cursor, this.#dir);
  }

  controls() {
    return [this.#help, this.#keys];
  }

  /** As in a crossword, a second tap on a white cell turns the other way. */
  tap(point) {
    const cell = cellUnder(point);
    this.#pad.restart();
    if (isSame(cell, this.stage.cursor)) this.#turn();
    if (isWhite(this.store.now, cell) || !this.has(cell)) return false;
    const half = point[0] - cell[1] > point[1] - cell[0] ? "across" : "down";
    const starts = (dir) => isWhite(this.store.now, stepped(cell, dir, 1));
    const dir = [half, OTHER_WAY[half]].find(starts);
    if (!dir) return true;
    this.#dir = dir;
    this.stage.moveTo(stepped(cell, dir, 1));
    return true;
  }

  onKey(key) {
    if (key !== " ") return this.#pad.onKey(key);
    this.#turn();
    return true;
  }

  marks() {
    return inCells(this.#run?.cells ?? [], "chosen");
  }

  say(cell) {
    const sum = (dir) => `${runAt(this.store.now, cell, dir)?.target ?? "no sum"} ${dir}`;
    return Object.keys(OTHER_WAY).map(sum).join(", ");
  }

  #turn() {
    this.#dir = OTHER_WAY[this.#dir];
    this.onchange();
  }
}
