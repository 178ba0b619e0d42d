// A reading laid over its straightened photo, so that the print stays in sight.

import { UNIT, edgePath, filledCells, inCells, sign } from "../board/drawing.js";
import { svg } from "../dom.js";
import { sizeOf, symbolOf } from "../grids.js";

const CLOSE_UP_SIDE = 1.2; // In cells.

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
  return [
    edgePath(walls, "photo-wall halo"),
    edgePath(walls, "photo-wall"),
    tags(draft.givens, "printed", "m61 3h36v38h-36z"),
    tags(draft.entries, "written", "m60 22a19 19 0 1 0 38 0a19 19 0 1 0-38 0"),
  ];
}
