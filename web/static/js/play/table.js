// The board of the game in play: what it shows, and what a pointer does on it.

import { centredSquare, digits, filledCells, inCells, rings, sceneNow } from "../board/drawing.js";
import { followPresses } from "../board/gestures.js";
import { Stage } from "../board/stage.js";
import { DOUBLE_TAP } from "../controls.js";
import { fill, parseMarks, svg } from "../dom.js";
import { cellsOf, symbolOf } from "../grids.js";
import { isListed, place, toggleOption } from "./moves.js";
import {
  OptionSigns,
  aimedOption,
  isEmpty,
  optionsNear,
  slipMarks,
  struckSigns,
} from "./pencil.js";

// In pixels: the least option that a finger can hit, as in a 9×9 on a phone, and an easy one.
const TOUCHABLE_OPTION = 9;
const ROOMY_OPTION = 16;
// In an option's squares, from its middle.
const MOUSE_REACH = 0.5;
const FINGER_REACH = 1;
const EQUAL_SIDE = 0.7; // In cells.

export class Table {
  /** What `draw` was last given. */
  #shown = {};
  #struck = svg("g");
  #equals = svg("g");
  /** When a tap last chose a cell. */
  #chosenAt = -Infinity;
  #redraw = () => this.stage.board.isConnected && this.draw(this.#shown);

  constructor(game) {
    this.game = game;
    this.stage = new Stage(
      (cell) => this.#describeCell(cell),
      () => this.#followCursor(),
    );
    const { board, hover, lasting } = this.stage;
    this.options = new OptionSigns(lasting);
    followPresses(
      board,
      (event) => this.#tap(event),
      (event) => this.#strikeAt(event),
    );
    board.addEventListener("pointermove", (event) => {
      const isAimed = event.pointerType === "mouse" && this.#isAtCursor(event);
      const option = isAimed && this.#openOptionAt(event);
      fill(hover, option && aimedOption(this.#shown.facts, option));
    });
    board.addEventListener("pointerleave", () => fill(hover));
  }

  /** `facts` are the engine's, and may be a move behind. */
  draw(shown) {
    const { facts, hint, showsOptions, slips, mistakes } = (this.#shown = shown);
    const now = this.game.now;
    const scene = sceneNow(now, this.#redraw);
    fill(this.stage.hover);
    this.stage.draw(
      now,
      scene,
      inCells(filledCells(now.givens), "fixed", centredSquare(scene.side)),
      this.#equals,
      scene.shapes.cloneNode(true),
      hint?.step && parseMarks(hint.step.marks),
      slipMarks(slips),
      rings(hint?.mistakes ?? mistakes, "wrong pen"),
      digits(now, scene),
      this.#struck,
    );
    this.options.show(now, facts, showsOptions ? facts?.options : null, hint?.step?.covered ?? []);
    this.stage.board.classList.toggle("hinting", Boolean(hint?.step));
    this.#followCursor();
  }

  #followCursor() {
    const { facts, hint, showsOptions } = this.#shown;
    fill(
      this.#struck,
      showsOptions && facts && !hint && struckSigns(this.game.now, facts, this.stage.cursor),
    );
    const { givens, entries } = this.game.now;
    const digitAt = ([row, col]) => givens[row][col] || entries[row][col];
    const digit = !hint && digitAt(this.stage.cursor);
    const equals = digit ? cellsOf(givens).filter((cell) => digitAt(cell) === digit) : [];
    fill(this.#equals, inCells(equals, "equal", centredSquare(EQUAL_SIDE)));
  }

  #tap(event) {
    const { stage } = this;
    const cell = stage.cellAt(stage.pointAt(event));
    if (!cell) return;
    // Options fill a cell, so the tap that chooses it takes none, and nor does a double tap.
    if (!this.#isAtCursor(event)) {
      this.#chosenAt = event.timeStamp;
    } else if (event.timeStamp - this.#chosenAt > DOUBLE_TAP) {
      if (this.#shown.mode === "struck") this.#strikeAt(event);
      else this.#placeAt(event);
    }
    stage.moveTo(cell);
  }

  #isAtCursor(event) {
    return `${this.stage.cellAt(this.stage.pointAt(event))}` === `${this.stage.cursor}`;
  }

  #placeAt(event) {
    if (this.#zoomedFor(event)) return;
    const option = this.#openOptionAt(event);
    if (!option) return;
    const { now } = this.game;
    const isNoting = this.#shown.mode === "notes";
    this.game.change(
      isNoting ? toggleOption(now, "notes", option) : place(now, option.slice(0, 2), option[2]),
    );
  }

  #strikeAt(event) {
    if (this.#zoomedFor(event)) return;
    const option = this.#optionsAt(event).find(
      (each) => this.#isOpen(each) || isListed(this.game.now, "struck", each),
    );
    if (!option) return;
    this.game.change(toggleOption(this.game.now, "struck", option));
    this.stage.moveTo(option.slice(0, 2));
  }

  /** Where a finger could only hit an option by chance, the options are made larger instead. */
  #zoomedFor(event) {
    const [option] = event.pointerType === "mouse" ? [] : this.#optionsAt(event);
    const pixels = option && this.#shown.facts.size * this.stage.cellPixels;
    if (!option || pixels >= TOUCHABLE_OPTION) return false;
    this.stage.moveTo(option.slice(0, 2));
    this.stage.zoomBy(ROOMY_OPTION / pixels);
    return true;
  }

  #optionsAt(event) {
    const { facts, showsOptions } = this.#shown;
    const point = this.stage.pointAt(event);
    const cell = this.stage.cellAt(point);
    if (!(showsOptions && facts && cell && isEmpty(this.game.now, cell))) return [];
    return optionsNear(facts, point, event.pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH);
  }

  #openOptionAt(event) {
    return this.#optionsAt(event).find((option) => this.#isOpen(option));
  }

  #isOpen([row, col, digit]) {
    return this.#shown.facts.options[row][col].includes(digit);
  }

  #describeCell([row, col]) {
    const [now, { facts, showsOptions }] = [this.game.now, this.#shown];
    if (now.givens[row][col]) return `given ${symbolOf(now, now.givens[row][col])}`;
    if (now.entries[row][col]) return `entry ${symbolOf(now, now.entries[row][col])}`;
    const named = (digits) => digits.map((digit) => symbolOf(now, digit)).join(" ");
    const notes = now.notes.filter((note) => note[0] === row && note[1] === col);
    const noted = notes.length ? `, pencilled ${named(notes.map((note) => note[2]))}` : "";
    if (!showsOptions || !facts) return `empty${noted}`;
    return `options ${named(facts.options[row][col]) || "none"}${noted}`;
  }
}
