// A reading laid over its straightened photo, so that the print stays in sight.

import { UNIT, edgePath, filledCells, inCells, sign } from "../board/drawing.js";
import { svg } from "../dom.js";
import { cluesOf, sizeOf, symbolOf } from "../grids.js";
import { cageLabel, cageWalls } from "./clues.js";

// In cells.
const CLOSE_UP_SIDE = 1.2;
const [TAG_HEIGHT, TAG_TYPE, TAG_FIGURE] = [0.32, 0.34, 0.17];
/** The top left corner of a sum's tag in its run's first cell: next to the printed sum. */
const SUM_CORNERS = { across: [0.03, 0.42], down: [0.14, 0.03] };
const ARROWS = { across: "→", down: "↓" };

/** Only the grid itself is shown. */
export function photoLayer(puzzle, photo) {
  const [rows, cols] = sizeOf(puzzle);
  return svg("svg", { width: cols * UNIT, height: rows * UNIT }, placedImage(puzzle, photo));
}

/** The one copy of the photo that every `closeUp` shows a part of. */
export function closeUpSource(puzzle, photo) {
  const source = svg("defs", {}, svg("g", { id: "close-up" }, placedImage(puzzle, photo)));
  return svg("svg", { class: "unseen", "aria-hidden": "true" }, source);
}

/** The photo around a cell, or around the edge between two. */
export function closeUp(cells) {
  const start = (axis) => (cells[0][axis] + cells.at(-1)[axis] + 1 - CLOSE_UP_SIDE) / 2;
  const box = [start(1), start(0), CLOSE_UP_SIDE, CLOSE_UP_SIDE].map((length) => length * UNIT);
  const attributes = { class: "close-up", viewBox: box.join(" "), "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: "#close-up" }));
}

/** `margin` is how many cells the crop reaches past the frame. */
function placedImage(puzzle, { crop, margin }) {
  const [height, width] = sizeOf(puzzle).map((count) => (count + 2 * margin) * UNIT);
  const place = { x: -margin * UNIT, y: -margin * UNIT, width, height };
  return svg("image", { href: crop, preserveAspectRatio: "none", ...place });
}

/** Givens are on square tags and entries on round ones, in each cell's corner. */
export function readingLayer(draft, walls) {
  const tags = (grid, kind, shape) => [
    inCells(filledCells(grid), `photo-tag ${kind}`, shape),
    filledCells(grid).map(([row, col]) =>
      sign(symbolOf(draft, grid[row][col]), col + 0.79, row + 0.22, 0.36, `on-tag ${kind}`),
    ),
  ];
  const lines = cluesOf(draft).cages ? cageWalls(draft) : walls;
  return [
    edgePath(lines, "photo-wall halo"),
    edgePath(lines, "photo-wall"),
    clueTags(draft),
    tags(draft.givens, "printed", "m61 3h36v38h-36z"),
    tags(draft.entries, "written", "m60 22a19 19 0 1 0 38 0a19 19 0 1 0-38 0"),
  ];
}

/** Each lies beside the print that it stands for. */
function clueTags(draft) {
  const { cages = [], less = [], black = [], runs = [] } = cluesOf(draft);
  const target = (cage) => tag(cageLabel(draft, cage), cage.cells[0], [0.04, 0.64]);
  const sum = ({ dir, cells, target }) => tag(ARROWS[dir] + target, cells[0], SUM_CORNERS[dir]);
  return [
    inCells(black, "photo-tag", "m8 8h20v20h-20z"),
    cages.map(target),
    runs.filter((run) => run.target !== null).map(sum),
    less.map(signTag),
  ];
}

function tag(text, [row, col], [across, down]) {
  const [x, y, width] = [col + across, row + down, (text.length + 0.6) * TAG_FIGURE];
  const box = { x: x * UNIT, y: y * UNIT, width: width * UNIT, height: TAG_HEIGHT * UNIT };
  return [
    svg("rect", { class: "photo-tag", ...box }),
    sign(text, x + width / 2, y + TAG_HEIGHT / 2, TAG_TYPE, "on-tag clue"),
  ];
}

function signTag([[row, col], [toRow, toCol]]) {
  const [x, y] = [col + toCol + 1, row + toRow + 1].map((twice) => (twice * UNIT) / 2);
  const [shift, turn] = [row === toRow ? "0 30" : "-30 0", Math.atan2(toRow - row, toCol - col)];
  const transform = `translate(${x} ${y}) translate(${shift}) rotate(${(turn * 180) / Math.PI})`;
  return svg(
    "g",
    { transform },
    svg("circle", { class: "photo-tag", r: 15 }),
    svg("path", { class: "on-tag sign", d: "M5-7-7 0 5 7" }),
  );
}
