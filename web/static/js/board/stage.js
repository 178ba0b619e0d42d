// A board with a cursor, in a window that zooms and scrolls.

import { iconButton } from "../controls.js";
import { fill, html, svg } from "../dom.js";
import { cellName, cellsOf, isWhite, kindOf, sizeOf } from "../grids.js";
import { UNIT, centredSquare, inCells, labels, paper } from "./drawing.js";
import { followPinch } from "./gestures.js";

// In cells.
const LABEL_ROOM = 0.46;
const FAR_ROOM = 0.08;
const REVEALED_AROUND = 0.6;
const CURSOR_SIDE = 0.88; // Within the walls, which may be being drawn.
const CURSOR_AROUND_CLUE = 0.96;
// In pixels.
const LARGEST_CELL = 110;
const LEGIBLE_CELL = 38;
const TINY_CELL = 23; // Less than those of a 9×9 on a small phone, which is best seen whole.
const ZOOM_STEP = 1.5;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Stage {
  cursor = [0, 0];
  #puzzle;
  #scene;
  #zoom = 1;
  #zoomBefore = null;
  #content = svg("g");
  #pointer = svg("g");
  #labels = [svg("g"), svg("g")];
  #name = html("span", { class: "cursor-name", "aria-hidden": "true" });
  #spoken = html("span", { class: "unseen", "aria-live": "polite" });
  #out = iconButton("minus", "Zoom out", () => this.zoomBy(1 / ZOOM_STEP));
  #in = iconButton("plus", "Zoom in", () => this.zoomBy(ZOOM_STEP));

  /** `describeCell` gives a screen reader what a cell holds. */
  constructor(describeCell, onmove = () => {}) {
    this.describeCell = describeCell;
    this.onmove = onmove;
    // Layers that `draw` leaves to their owners.
    [this.lasting, this.hover] = [svg("g"), svg("g")];
    const layers = [this.#content, this.lasting, this.hover, this.#pointer, this.#labels];
    this.board = svg("svg", { class: "board", "aria-hidden": "true" }, layers);
    const naming = { role: "application", "aria-label": "The grid. Arrow keys move the cursor." };
    this.viewport = html("div", { class: "viewport", tabindex: 0, ...naming }, this.board);
    this.element = html("div", { class: "stage" }, this.viewport, this.#spoken);
    this.zoomControls = html("div", { class: "zoom" }, this.#name, this.#out, this.#in);
    this.viewport.addEventListener("scroll", () => this.#pinLabels());
    const shield = (event) => {
      const isOverCells = this.#zoom > 1 && event.target.matches(".strip");
      if (isOverCells) event.stopPropagation();
    };
    for (const type of ["pointerdown", "contextmenu"]) {
      this.viewport.addEventListener(type, shield, { capture: true });
    }
    followPinch(this.viewport, (factor, from, to) => this.zoomBy(factor, from, to));
  }

  draw(puzzle, scene, ...layers) {
    const [rows, cols] = sizeOf(puzzle);
    const isResized = `${this.#puzzle && sizeOf(this.#puzzle)}` !== `${[rows, cols]}`;
    this.#puzzle = puzzle;
    this.#scene = scene;
    fill(this.#content, paper(puzzle), layers);
    // A new view box makes the browser lay out every digit again.
    if (isResized) this.#frame(rows, cols);
    this.#placeCursor(this.cursor);
  }

  moveTo(cell) {
    this.#placeCursor(cell);
    this.reveal([this.cursor]);
    this.onmove();
  }

  /** To the next white cell that way, if there is one. */
  moveBy([down, across]) {
    const [row, col] = this.cursor;
    const ahead = Array.from({ length: Math.max(...sizeOf(this.#puzzle)) }, (_, passed) => [
      row + (passed + 1) * down,
      col + (passed + 1) * across,
    ]);
    this.moveTo(ahead.find((cell) => isWhite(this.#puzzle, cell)) ?? this.cursor);
  }

  focus() {
    this.viewport.focus({ preventScroll: true });
  }

  get cellPixels() {
    return this.board.getScreenCTM().a * UNIT;
  }

  /** Across and down from the grid's corner, in cells. */
  pointAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(
      this.board.getScreenCTM().inverse(),
    );
    return [point.x / UNIT, point.y / UNIT];
  }

  /** None where the cell is black. */
  cellAt([x, y]) {
    const cell = [Math.floor(y), Math.floor(x)];
    return isWhite(this.#puzzle, cell) ? cell : null;
  }

  /** Brings cells into view, as large as their options need and the window allows. */
  lookAt(cells) {
    const { width, height } = this.element.getBoundingClientRect();
    const span = (axis) => {
      const places = cells.map((cell) => cell[axis]);
      return Math.max(...places) - Math.min(...places) + 1 + this.#labelRoom + FAR_ROOM;
    };
    const pixels = this.cellPixels;
    const legible = pixels < TINY_CELL ? LEGIBLE_CELL : pixels;
    const wanted = Math.min(legible, height / span(0), width / span(1));
    const before = this.#zoomBefore ?? this.#zoom;
    if (wanted !== pixels) this.zoomBy(wanted / pixels);
    this.#zoomBefore = before;
    this.reveal(cells);
  }

  /** Takes back the zoom of `lookAt`, unless the person has zoomed since. */
  lookBack() {
    if (this.#zoomBefore && this.#zoomBefore !== this.#zoom)
      this.zoomBy(this.#zoomBefore / this.#zoom);
    this.#zoomBefore = null;
  }

  /** Scrolls no more than it must to show these cells. */
  reveal(cells) {
    const window = this.viewport.getBoundingClientRect();
    const [rows, cols] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
    const lead = this.#labelRoom;
    const first = this.#onScreen(Math.min(...cols) - lead, Math.min(...rows) - lead);
    const last = this.#onScreen(Math.max(...cols) + 1, Math.max(...rows) + 1);
    const shift = (before, after) => {
      const margin = clamp((before - after) / 2, 0, REVEALED_AROUND * this.cellPixels);
      return Math.min(before - margin, Math.max(after + margin, 0));
    };
    this.viewport.scrollBy(
      shift(first.x - window.left, last.x - window.right),
      shift(first.y - window.top, last.y - window.bottom),
    );
  }

  /** What lay at the screen's point `from` ends up at `to`; by default the cursor, in the middle. */
  zoomBy(factor, from = null, to = null) {
    const [x, y] = from ? this.pointAt(from) : [this.cursor[1] + 0.5, this.cursor[0] + 0.5];
    this.#zoomBefore = null;
    const most = Math.max(1, (this.#zoom * LARGEST_CELL) / this.cellPixels);
    this.#setZoom(clamp(this.#zoom * factor, 1, most), most);
    const window = this.viewport.getBoundingClientRect();
    const now = this.#onScreen(x, y);
    this.viewport.scrollBy(
      now.x - (to?.clientX ?? window.left + window.width / 2),
      now.y - (to?.clientY ?? window.top + window.height / 2),
    );
    this.#pinLabels();
  }

  #frame(rows, cols) {
    const near = this.#labelRoom;
    const [width, height] = [cols, rows].map((count) => count + near + FAR_ROOM);
    const view = [-near, -near, width, height].map((length) => length * UNIT);
    this.board.setAttribute("viewBox", view.join(" "));
    this.element.style.setProperty("--across", width);
    this.element.style.setProperty("--down", height);
    this.#setZoom(1);
    this.#pinLabels();
  }

  get #labelRoom() {
    return LABEL_ROOM * clamp(Math.max(...sizeOf(this.#puzzle)) / 10, 0.8, 1.6);
  }

  /** A hint names cells, so the labels stay in sight while a large grid scrolls. */
  #pinLabels() {
    const { scrollLeft, scrollTop } = this.viewport;
    const scale = this.board.isConnected ? UNIT / this.cellPixels || 0 : 0;
    this.#labels[0].setAttribute("transform", `translate(${scrollLeft * scale} 0)`);
    this.#labels[1].setAttribute("transform", `translate(0 ${scrollTop * scale})`);
  }

  #setZoom(zoom, most = Infinity) {
    this.#zoom = zoom < 1.01 ? 1 : zoom;
    this.board.style.setProperty("--zoom", this.#zoom);
    this.#out.setAttribute("aria-disabled", String(this.#zoom === 1));
    this.#in.setAttribute("aria-disabled", String(zoom >= most));
  }

  #onScreen(x, y) {
    return new DOMPoint(x * UNIT, y * UNIT).matrixTransform(this.board.getScreenCTM());
  }

  #placeCursor(cell) {
    const puzzle = this.#puzzle;
    const within = sizeOf(puzzle).map((count, axis) => clamp(cell[axis], 0, count - 1));
    this.cursor = isWhite(puzzle, within)
      ? within
      : cellsOf(puzzle.givens).find((each) => isWhite(puzzle, each));
    const side = kindOf(puzzle).clueKeys.length ? CURSOR_AROUND_CLUE : CURSOR_SIDE;
    const outline = centredSquare(Math.min(this.#scene.side, side));
    fill(this.#pointer, inCells([this.cursor], "cursor", outline));
    const strips = labels(puzzle, this.cursor, this.#labelRoom);
    this.#labels.forEach((group, axis) => fill(group, strips[axis]));
    this.#name.textContent = cellName(puzzle, this.cursor);
    const spoken = `${this.#name.textContent}, ${this.describeCell(this.cursor)}`;
    if (this.#spoken.textContent !== spoken) this.#spoken.textContent = spoken;
  }
}
