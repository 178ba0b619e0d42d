// A reading laid over its straightened photo, so that the print stays in sight.

import { UNIT, edgePath, filledCells, inCells, sign } from "../board/drawing.js";
import { svg } from "../dom.js";
import { sizeOf, symbolOf } from "../grids.js";

/** `margin` is how many cells the crop reaches past the frame. Only the grid itself is shown. */
export function photoLayer(puzzle, { crop, margin }) {
  const [rows, cols] = sizeOf(puzzle);
  const [width, height] = [cols, rows].map((count) => (count + 2 * margin) * UNIT);
  const place = { x: -margin * UNIT, y: -margin * UNIT, width, height };
  const image = svg("image", { href: crop, preserveAspectRatio: "none", ...place });
  return svg("svg", { width: cols * UNIT, height: rows * UNIT }, image);
}

/** Givens are on square tags and entries on round ones, in each cell's corner. */
export function readingLayer(draft, walls) {
  const tags = (grid, kind, shape) => [
    inCells(filledCells(grid), `tag ${kind}`, shape),
    filledCells(grid).map(([row, col]) =>
      sign(symbolOf(draft, grid[row][col]), col + 0.79, row + 0.22, 0.36, `on-tag ${kind}`),
    ),
  ];
  return [
    edgePath(walls, "traced halo"),
    edgePath(walls, "traced"),
    tags(draft.givens, "printed", "m61 3h36v38h-36z"),
    tags(draft.entries, "written", "m60 22a19 19 0 1 0 38 0a19 19 0 1 0-38 0"),
  ];
}
