// Editing a draft: one drawn from nothing, or a reading over its photo.

import { digits, edgePath, rings, sceneNow } from "../board/drawing.js";
import { Keypad } from "../board/keypad.js";
import { ARROWS, boardKeys } from "../board/keys.js";
import { sceneOf } from "../board/scenes.js";
import { Stage } from "../board/stage.js";
import { toolbar, undoButtons, workbench } from "../board/workbench.js";
import { button, card, failure, keyHelp, message, setPressed } from "../controls.js";
import { fill, html, refill } from "../dom.js";
import { describe, isSame, sizeOf, symbolOf } from "../grids.js";
import { latestOnly } from "../server.js";
import { cellPen } from "./cell_pen.js";
import { clueTools } from "./clue_tools.js";
import { openCages } from "./clues.js";
import { Doubts } from "./doubts.js";
import {
  DIGITS,
  drawnWalls,
  hasFreeWalls,
  hasWall,
  isBlank,
  looseWalls,
  recordOf,
  setDigit,
  setWall,
} from "./drafts.js";
import { photoLayer, readingLayer } from "./over_photo.js";
import { freeWalls, withoutFreeWalls } from "./picture.js";
import { shapeControls, titleField } from "./shape.js";
import { verdictMarks, verdictWords } from "./verdict.js";
import { wallPen } from "./wall_pen.js";

// In cells: how near a line a press is taken for the line, and not for the cell.
const LINE_TOOL_REACH = 0.36;
const MOUSE_REACH = 0.12;
const DOUBT_REACH = 0.22;
const SIDES = { above: [-1, 0], below: [1, 0], left: [0, -1], right: [0, 1] };
const KEYS = [
  ["Arrows", "move the cursor"],
  ["Digits, Delete", "enter or erase a digit"],
  ["Shift + arrow", "change what is on that side: a line, a cage, a sign or a black cell"],
  ["Click or drag a line", "draw or erase; on a touch screen, choose Lines first"],
  ["Figures, + − * /", "in Cages or Sums, enter the target; Space turns from across to down"],
  ["Ctrl + Z, Ctrl + Y", "undo, redo"],
  ["+, −, two fingers", "zoom"],
];

export class Editor {
  /** `{crop, margin}` of the straightened photo, if there is one. */
  photo = null;
  needsReview = false;
  /** Called before each redraw, for the view's own controls. */
  onrender = () => {};
  /** Buttons that need valid blocks. */
  #guarded = [];
  #tool = "given";
  /** Until a tool is chosen, it is that of the cursor's digit, so a fix keeps the digit's kind. */
  #followsCursor = true;
  #layers = "both";
  #verdict = null;
  #asked = null;
  /** The last that came, with the kind and size that it is of. */
  #scene = null;
  #pad = html("div", { class: "pad" });
  #isWaiting = false;
  #title = html("h1");
  #chip = html("span", { class: "chip" });
  #words = html("div", { class: "verdict", "aria-live": "polite" });
  #doubts = new Doubts(this);
  #fields = html("div", { class: "shape" });
  #fault = html("div", { class: "status" });
  #shape = html("div", { class: "rows" });
  #redraw = () => this.element.isConnected && this.#show();

  constructor(store, { resizable, onPhoto }) {
    Object.assign(this, { store, resizable });
    // A finger that only means to scroll must draw nothing, so it has to choose the lines itself.
    if (isBlank(store.now) && !matchMedia("(any-pointer: coarse)").matches) this.#tool = "wall";
    this.stage = new Stage(
      (cell) => this.#describeCell(cell),
      () => this.#showTools(),
    );
    this.keypad = new Keypad((digit) => this.#enter(digit), { longestRow: 10 });
    const tool = (name, iconName, label) => [
      name,
      button(iconName, label, () => this.#choose(name)),
    ];
    this.clueTools = clueTools(store, this.stage, () => this.#showTools());
    this.tools = new Map([
      tool("given", "digit", "Givens"),
      tool("wall", "lines", "Lines"),
      ...[...this.clueTools].map(([name, { icon, label }]) => tool(name, icon, label)),
      ...(onPhoto ? [tool("entry", "pencil", "Written")] : []),
    ]);
    const layer = (name, label) => [name, button(null, label, () => this.#look(name))];
    this.looks = new Map(
      onPhoto ? [layer("both", "Both"), layer("photo", "Photo"), layer("reading", "Reading")] : [],
    );
    this.askVerdict = latestOnly(
      "page/verdict",
      (verdict) => this.#judged(verdict),
      (error) => this.#judged({ fault: error }),
    );
    this.sharedKeys = boardKeys({
      stage: this.stage,
      store,
      enter: (digit, again) => this.#enter(digit, again),
    });
    const tap = (event) => {
      const point = this.stage.pointAt(event);
      const cell = !this.#clueTool?.tap(point) && this.stage.cellAt(point);
      if (cell) this.stage.moveTo(cell);
    };
    wallPen(this.stage, store, (...press) => this.#takesEdge(...press), tap);
    cellPen(this.stage, store, () => this.#clueTool);
    store.watch(() => this.element?.isConnected && this.render());
  }

  /** A button that works only while the blocks are valid. `action` gets the draft's record. */
  action(iconName, label, action, attributes) {
    const made = button(iconName, label, () => action(recordOf(this.store.now)), attributes);
    this.#guarded.push(made);
    return made;
  }

  /** The view's own controls: the `next` steps, which a phone keeps in sight, and `others`. */
  layOut(next, others, advice = null) {
    const isOnPhoto = this.looks.size > 0;
    const naming = { role: "group", "aria-label": "Show" };
    this.element = workbench(
      [this.#title, this.#chip],
      this.stage,
      [
        !isOnPhoto && this.#fields,
        toolbar([...this.tools.values()], undoButtons(this.store)),
        this.#pad,
        html("div", { class: "next" }, next),
        this.#doubts.element,
        this.#fault,
      ],
      isOnPhoto && html("div", { class: "segments", ...naming }, [...this.looks.values()]),
      card(null, this.#words, advice, html("div", { class: "actions" }, others)),
      card("Grid", isOnPhoto && this.#fields, this.#shape, titleField(this.store)),
      keyHelp(KEYS),
    );
    this.element.classList.toggle("on-photo", isOnPhoto);
  }

  asView() {
    return {
      element: this.element,
      onKey: (event) => this.#onKey(event),
      render: () => this.render(),
      focus: () => this.stage.focus(),
    };
  }

  #onKey(event) {
    if (!event.shiftKey || !ARROWS[event.key]) {
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
      return (isPlain && this.#clueTool?.onKey?.(event.key)) || this.sharedKeys(event);
    }
    const [draft, edge] = [this.store.now, this.#edgeBeside(this.stage.cursor, ARROWS[event.key])];
    if (edge && hasFreeWalls(draft)) this.store.change(setWall(draft, edge, !hasWall(draft, edge)));
    const tool = [...this.clueTools.values()].find((each) => each.beside && each.suits(draft));
    if (edge) tool?.beside(edge);
    return true;
  }

  get #clueTool() {
    return this.clueTools.get(this.#tool);
  }

  #suits(name) {
    if (name === "wall") return hasFreeWalls(this.store.now);
    return this.clueTools.get(name)?.suits(this.store.now) ?? true;
  }

  render() {
    const draft = this.store.now;
    this.onrender();
    if (!this.#suits(this.#tool)) this.#tool = "given";
    for (const [name, look] of this.looks) setPressed(look, name === this.#layers);
    for (const [name, tool] of this.tools) tool.hidden = !this.#suits(name);
    const isDragged = this.#tool === "wall" || Boolean(this.#clueTool?.stroke);
    this.stage.viewport.classList.toggle("drawing", isDragged);
    this.#fields.classList.toggle("spare", Boolean(this.#clueTool));
    this.#title.textContent = draft.title || describe(draft);
    this.keypad.show(draft);
    this.#doubts.render();
    const { fields, rest } = shapeControls(this.store, this.stage, this.resizable);
    refill(this.#fields, fields);
    refill(this.#shape, rest);
    const record = { ...recordOf(draft), title: undefined, entries: undefined };
    if (openCages(draft).length) {
      this.#asked = null;
    } else if (!isSame(record, this.#asked) || this.#verdict?.fault) {
      this.#isWaiting = true;
      this.askVerdict((this.#asked = record));
    }
    this.#show();
    this.#showTools();
  }

  #showTools() {
    if (this.#followsCursor && DIGITS.includes(this.#tool) && this.tools.has("entry")) {
      const [draft, cell] = [this.store.now, this.stage.cursor];
      const isHere = (doubt) => DIGITS.includes(doubt.what) && isSame(doubt.cell, cell);
      const doubted = draft.doubts.find(isHere)?.what;
      this.#tool = (draft.entries[cell[0]][cell[1]] ? "entry" : doubted) ?? "given";
    }
    for (const [name, tool] of this.tools) setPressed(tool, name === this.#tool);
    const pad = this.#clueTool?.controls() ?? [this.keypad.element];
    if (pad.some((part, index) => part !== this.#pad.children[index])) refill(this.#pad, pad);
    fill(this.stage.lasting, this.#clueTool?.marks?.());
  }

  #judged(verdict) {
    this.#verdict = verdict;
    this.#isWaiting = false;
    this.#redraw();
  }

  #show() {
    const draft = this.store.now;
    // The engine can say nothing of a cage that has no target.
    const open = openCages(draft).length;
    const verdict = open ? { open } : this.#verdict;
    // While the blocks are unfinished, so are most lines, and that is no fault.
    const loose = verdict?.valid_blocks ? looseWalls(draft) : [];
    const { mood, heading, text, isValid } = verdict ? verdictWords(verdict, loose, draft) : {};
    const isLost = verdict?.fault && !verdict.fault.code && !this.#isWaiting;
    fill(
      this.#fault,
      isLost &&
        card(
          null,
          failure(heading, verdict.fault, () => this.render()),
        ),
    );
    if (verdict && this.#words.textContent !== heading + text) {
      fill(this.#words, message(mood, heading, html("p", {}, text)));
    }
    this.#words.setAttribute("aria-busy", String(this.#isWaiting && !open));
    // One solution is no proof that the reading is right, and must not look like one.
    const caution = mood === "good" && this.needsReview && "Check the reading";
    this.#chip.className = `chip ${caution ? "unsure" : mood}`;
    this.#chip.textContent = caution || (heading ?? "Checking…");
    for (const each of this.#guarded) each.disabled = !isValid;
    // The last verdict stays up until the next comes, so that the marks do not flicker.
    const fits = verdict?.givens && !isBlank(draft) && isSame(sizeOf(verdict), sizeOf(draft));
    const marks = verdictMarks(fits ? verdict : {}, loose);
    const layers = this.photo ? this.#layers : "reading";
    const walls = drawnWalls(draft).filter((wall) => !loose.some((each) => isSame(each, wall)));
    const scene = this.#sceneOf(draft);
    this.stage.draw(
      draft,
      scene,
      layers === "reading" ? marks.under : photoLayer(draft, this.photo),
      edgePath(
        draft.doubts.filter((doubt) => doubt.edge).map((doubt) => doubt.edge),
        "edge-doubt",
      ),
      rings(
        draft.doubts.filter((doubt) => doubt.cell).map((doubt) => doubt.cell),
        "doubt dashed",
      ),
      layers === "both" && readingLayer(draft, walls),
      layers === "reading" && [
        scene.shapes.cloneNode(true),
        freeWalls(draft, walls),
        digits(draft, scene),
      ],
      layers !== "photo" && marks.over,
    );
  }

  /** While a changed clue is on its way, the grid stays up as it was. */
  #sceneOf(draft) {
    const [puzzle, of] = [withoutFreeWalls(draft), describe(draft)];
    const scene = sceneOf(puzzle, this.#redraw);
    if (scene) this.#scene = { scene, of };
    return this.#scene?.of === of ? this.#scene.scene : sceneNow(puzzle, this.#redraw);
  }

  #choose(tool) {
    // Coming back from lines or clues is no choice between givens and writing.
    const comesBack = !DIGITS.includes(this.#tool) && tool === "given";
    this.#followsCursor = !DIGITS.includes(tool) || comesBack;
    this.#tool = tool;
    this.render();
  }

  #look(layers) {
    this.#layers = layers;
    this.render();
  }

  #enter(digit, again = false) {
    const what = this.#tool === "entry" ? "entry" : "given";
    this.store.change(setDigit(this.store.now, this.stage.cursor, digit, what), again);
  }

  #takesEdge(edge, distance, { pointerType }) {
    const draft = this.store.now;
    if (!hasFreeWalls(draft)) return false;
    const isDoubted = draft.doubts.some((doubt) => isSame(doubt.edge, edge));
    const reach = isDoubted ? DOUBT_REACH : pointerType === "mouse" ? MOUSE_REACH : 0;
    return distance < (this.#tool === "wall" ? LINE_TOOL_REACH : reach);
  }

  #edgeBeside([row, col], [down, across]) {
    const edge = [
      [row, col],
      [row + down, col + across],
    ];
    if (this.store.now.givens[row + down]?.[col + across] === undefined) return null;
    return down + across < 0 ? edge.reverse() : edge;
  }

  #describeCell(cell) {
    const draft = this.store.now;
    const [given, entry] = [draft.givens, draft.entries].map((grid) => grid[cell[0]][cell[1]]);
    const lines = Object.keys(SIDES).filter((side) => {
      const edge = this.#edgeBeside(cell, SIDES[side]);
      return edge && hasWall(draft, edge);
    });
    const content = entry ? `written ${symbolOf(draft, entry)}` : symbolOf(draft, given) || "empty";
    const clues = [...this.clueTools.values()].map((tool) => tool.suits(draft) && tool.say?.(cell));
    const around = lines.length > 0 && `line ${lines.join(" and ")}`;
    return [content, around, ...clues].filter(Boolean).join(", ");
  }
}
