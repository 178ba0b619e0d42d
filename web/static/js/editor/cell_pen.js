// Dragging a pointer across cells.

import { inCells } from "../board/drawing.js";
import { fill } from "../dom.js";
import { isSame, sizeOf } from "../grids.js";
import { holds } from "./clues.js";

// In cells: how near its middle a drag must come, so that cutting a corner takes in no other cell.
const MIDDLE_REACH = 0.45;

/** If `tool()` has a `stroke`, that gets the cells of each drag. They hang together. */
export function cellPen(stage, store, tool) {
  const { board } = stage;
  /** Each cell that it has passed, as often as it has. */
  let path = null;

  const cellUnder = (event, reach) => {
    const point = stage.pointAt(event).reverse();
    const cell = point.map(Math.floor);
    const isInside = sizeOf(store.now).every(
      (count, axis) => cell[axis] >= 0 && cell[axis] < count,
    );
    const distance = Math.hypot(...point.map((at, axis) => at - cell[axis] - 0.5));
    return isInside && distance <= reach ? cell : null;
  };
  const end = () => {
    const cells = (path ?? []).filter((cell, index) => !holds(path.slice(0, index), cell));
    path = null;
    fill(stage.hover);
    return cells;
  };

  board.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    end();
    const start = tool()?.stroke && event.isPrimary && event.button === 0 && cellUnder(event, 1);
    if (!start) return;
    path = [start];
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    if (!path) return;
    const cell = cellUnder(event, MIDDLE_REACH) ?? path.at(-1);
    // A quick drag skips cells.
    while (!isSame(path.at(-1), cell)) {
      const last = path.at(-1);
      const gaps = cell.map((at, axis) => at - last[axis]);
      const axis = Number(Math.abs(gaps[1]) > Math.abs(gaps[0]));
      path.push(last.with(axis, last[axis] + Math.sign(gaps[axis])));
    }
    fill(stage.hover, path.length > 1 && inCells(path, "chosen"));
  });
  board.addEventListener("pointerup", () => {
    const cells = end();
    if (cells.length > 1) tool()?.stroke?.(cells);
  });
  board.addEventListener("pointercancel", end);
}
