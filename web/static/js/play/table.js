// The board of the game in play: what it shows, and what a pointer does on it.

import { digits, filledCells, gridLines, inCells, rings, wallsOf } from "../board/drawing.js";
import { followPresses } from "../board/gestures.js";
import { Stage } from "../board/stage.js";
import { fill, parseMarks, svg } from "../dom.js";
import { symbolOf } from "../grids.js";
import { game } from "../keep/games.js";
import { isStruck, place, toggleStrike } from "./moves.js";
import { OptionSigns, aimedOption, isEmpty, optionAt, slipMarks, struckSigns } from "./pencil.js";

// In pixels: the least option that a finger can hit.
const TOUCHABLE_OPTION = 13;

export class Table {
  /** What `draw` was last given. */
  #scene = {};
  #struck = svg("g");

  constructor() {
    this.stage = new Stage(
      (cell) => this.#describeCell(cell),
      () => this.#drawStruck(),
    );
    const { board, hover, lasting } = this.stage;
    this.options = new OptionSigns(lasting);
    followPresses(
      board,
      (event) => this.#tap(event),
      (event) => this.#strikeAt(event),
    );
    board.addEventListener("pointermove", (event) => {
      const option = event.pointerType === "mouse" && this.#openOptionAt(event);
      fill(hover, option && aimedOption(this.#scene.facts, option));
    });
    board.addEventListener("pointerleave", () => fill(hover));
  }

  /** `facts` are the engine's, and may be a move behind. */
  draw(scene) {
    const { facts, hint, showsOptions, slips } = (this.#scene = scene);
    const now = game.now;
    fill(this.stage.hover);
    this.stage.draw(
      now,
      inCells(filledCells(now.givens), "shade"),
      gridLines(now, wallsOf(now)),
      hint?.step && parseMarks(hint.step.marks),
      slipMarks(slips),
      rings(hint?.mistakes ?? [], "wrong"),
      digits(now, now.givens, "given"),
      digits(now, now.entries, "entry"),
      this.#struck,
    );
    this.options.show(now, showsOptions && facts, hint?.step?.covered ?? []);
    this.stage.board.classList.toggle("hinting", Boolean(hint?.step));
    this.#drawStruck();
  }

  #drawStruck() {
    const { facts, hint, showsOptions } = this.#scene;
    fill(
      this.#struck,
      showsOptions && facts && !hint && struckSigns(game.now, facts, this.stage.cursor),
    );
  }

  #tap(event) {
    const { stage } = this;
    const cell = stage.cellAt(stage.pointAt(event));
    if (!cell) return;
    // A finger is too blunt to choose a cell without touching an option, so that takes two taps.
    const isAimed =
      event.pointerType === "mouse" ||
      (`${cell}` === `${stage.cursor}` &&
        this.#scene.facts?.size * stage.cellPixels >= TOUCHABLE_OPTION);
    const option = isAimed && this.#openOptionAt(event);
    if (isAimed && this.#scene.isStriking) this.#strikeAt(event);
    else if (option) game.change(place(game.now, cell, option[2]));
    stage.moveTo(cell);
  }

  #strikeAt(event) {
    const option = this.#optionAt(event);
    if (!option || !(this.#isOpen(option) || isStruck(game.now, option))) return;
    game.change(toggleStrike(game.now, option));
    this.stage.moveTo(option.slice(0, 2));
  }

  #optionAt(event) {
    const { facts, showsOptions } = this.#scene;
    const point = this.stage.pointAt(event);
    const cell = this.stage.cellAt(point);
    return showsOptions && facts && cell && isEmpty(game.now, cell) && optionAt(facts, point);
  }

  #openOptionAt(event) {
    const option = this.#optionAt(event);
    return option && this.#isOpen(option) && option;
  }

  #isOpen([row, col, digit]) {
    return this.#scene.facts.options[row][col].includes(digit);
  }

  #describeCell([row, col]) {
    const [now, { facts, showsOptions }] = [game.now, this.#scene];
    if (now.givens[row][col]) return `given ${symbolOf(now, now.givens[row][col])}`;
    if (now.entries[row][col]) return `entry ${symbolOf(now, now.entries[row][col])}`;
    if (!showsOptions || !facts) return "empty";
    return `options ${facts.options[row][col].map((digit) => symbolOf(now, digit)).join(" ") || "none"}`;
  }
}
