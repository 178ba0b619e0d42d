// Drawing and erasing walls with a pointer: a tap turns one edge, and a drag follows the lattice.

import { edgePath } from "../board/drawing.js";
import { followPresses } from "../board/gestures.js";
import { fill } from "../dom.js";
import { sizeOf } from "../grids.js";
import { hasWall, setWall } from "./drafts.js";

// In cells: how near a drag must come to a node, so that a wobble draws nothing.
const NODE_REACH = 0.36;

/** The edge that is nearest a point, and how far off it is. It may lie outside the grid. */
export function nearestEdge([x, y]) {
  const [offX, offY] = [x, y].map((at) => Math.abs(at - Math.round(at)));
  const isUpright = offX <= offY;
  const [row, col] = isUpright ? [Math.floor(y), Math.round(x)] : [Math.round(y), Math.floor(x)];
  const before = isUpright ? [row, col - 1] : [row - 1, col];
  return { edge: [before, [row, col]], distance: Math.min(offX, offY) };
}

/**
 * `takes(edge, distance, event)` says whether a press that near an edge is meant for it.
 * Other taps go to `ontap`.
 */
export function wallPen(stage, store, takes, ontap) {
  const { viewport, board } = stage;
  let stroke = null;

  const isInner = (edge) => edge.every(([row, col]) => stage.cellAt([col, row]));
  const edgeUnder = (event) => {
    const { edge, distance } = nearestEdge(stage.pointAt(event));
    return takes(edge, distance, event) ? edge : null;
  };
  const advance = (axis, direction) => {
    const next = stroke.node.with(axis, stroke.node[axis] + direction);
    const [x, y] = direction > 0 ? stroke.node : next;
    const edge = [axis ? [y, x - 1] : [y - 1, x], [y, x]];
    stroke.node = next;
    if (!isInner(edge)) return;
    // The first edge decides whether the whole stroke draws or erases.
    const isFirst = stroke.draws === undefined;
    stroke.draws ??= !hasWall(store.now, edge);
    store.change(setWall(store.now, edge, stroke.draws), !isFirst);
  };

  board.addEventListener("pointerdown", (event) => {
    const isOnLine = event.isPrimary && event.button === 0 && edgeUnder(event);
    stroke = isOnLine ? { node: stage.pointAt(event).map(Math.round) } : null;
    if (stroke) board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    const aimed = !stroke && event.pointerType === "mouse" && edgeUnder(event);
    fill(stage.hover, aimed && isInner(aimed) && edgePath([aimed], "aimed"));
    if (!stroke) return;
    const point = stage.pointAt(event);
    const limits = sizeOf(store.now).toReversed();
    const node = point.map((at, axis) => Math.min(Math.max(Math.round(at), 0), limits[axis]));
    if (Math.hypot(point[0] - node[0], point[1] - node[1]) > NODE_REACH) return;
    while (`${stroke.node}` !== `${node}`) {
      const gaps = node.map((at, axis) => at - stroke.node[axis]);
      const axis = Number(Math.abs(gaps[1]) > Math.abs(gaps[0]));
      advance(axis, Math.sign(gaps[axis]));
    }
  });
  followPresses(board, (event) => {
    if (stroke?.draws !== undefined) return;
    const edge = edgeUnder(event);
    if (edge && isInner(edge)) store.change(setWall(store.now, edge, !hasWall(store.now, edge)));
    else ontap(event);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    viewport.addEventListener(type, () => (stroke = null));
  }
  board.addEventListener("pointerleave", () => fill(stage.hover));
}
