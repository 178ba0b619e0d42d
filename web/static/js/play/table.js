// The board of the game in play: what it shows, and what a pointer does on it.

import { centredSquare, digits, filledCells, inCells, rings, sceneNow } from "../board/drawing.js";
import { followPresses } from "../board/gestures.js";
import { Stage } from "../board/stage.js";
import { fill, parseMarks, svg } from "../dom.js";
import { symbolOf } from "../grids.js";
import { game } from "../keep/games.js";
import { isStruck, place, toggleStrike } from "./moves.js";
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

export class Table {
  /** What `draw` was last given. */
  #shown = {};
  #struck = svg("g");
  #redraw = () => this.stage.board.isConnected && this.draw(this.#shown);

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
      fill(hover, option && aimedOption(this.#shown.facts, option));
    });
    board.addEventListener("pointerleave", () => fill(hover));
  }

  /** `facts` are the engine's, and may be a move behind. */
  draw(shown) {
    const { facts, hint, showsOptions, slips } = (this.#shown = shown);
    const now = game.now;
    const scene = sceneNow(now, this.#redraw);
    fill(this.stage.hover);
    this.stage.draw(
      now,
      scene,
      inCells(filledCells(now.givens), "fixed", centredSquare(scene.side)),
      scene.shapes.cloneNode(true),
      hint?.step && parseMarks(hint.step.marks),
      slipMarks(slips),
      rings(hint?.mistakes ?? [], "wrong pen"),
      digits(now, scene),
      this.#struck,
    );
    this.options.show(now, showsOptions && facts, hint?.step?.covered ?? []);
    this.stage.board.classList.toggle("hinting", Boolean(hint?.step));
    this.#drawStruck();
  }

  #drawStruck() {
    const { facts, hint, showsOptions } = this.#shown;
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
    if (event.pointerType === "mouse" || `${cell}` === `${stage.cursor}`) {
      if (this.#shown.isStriking) this.#strikeAt(event);
      else this.#placeAt(event);
    }
    stage.moveTo(cell);
  }

  #placeAt(event) {
    if (this.#zoomedFor(event)) return;
    const option = this.#openOptionAt(event);
    if (option) game.change(place(game.now, option.slice(0, 2), option[2]));
  }

  #strikeAt(event) {
    if (this.#zoomedFor(event)) return;
    const option = this.#optionsAt(event).find(
      (each) => this.#isOpen(each) || isStruck(game.now, each),
    );
    if (!option) return;
    game.change(toggleStrike(game.now, option));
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
    if (!(showsOptions && facts && cell && isEmpty(game.now, cell))) return [];
    return optionsNear(facts, point, event.pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH);
  }

  #openOptionAt(event) {
    return this.#optionsAt(event).find((option) => this.#isOpen(option));
  }

  #isOpen([row, col, digit]) {
    return this.#shown.facts.options[row][col].includes(digit);
  }

  #describeCell([row, col]) {
    const [now, { facts, showsOptions }] = [game.now, this.#shown];
    if (now.givens[row][col]) return `given ${symbolOf(now, now.givens[row][col])}`;
    if (now.entries[row][col]) return `entry ${symbolOf(now, now.entries[row][col])}`;
    if (!showsOptions || !facts) return "empty";
    return `options ${facts.options[row][col].map((digit) => symbolOf(now, digit)).join(" ") || "none"}`;
  }
}
