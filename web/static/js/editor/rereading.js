// A grid that is read again from its corners keeps its place in the list, and its corrections.

import { cluesOf, isSame, makeGrid, sizeOf } from "../grids.js";
import { DIGITS, draftOf, placeOf } from "./drafts.js";

const SAME_CELLS = 0.5; // In cells: how far a corner may move while each cell stays itself.

const cornersOf = ({ mesh }) => [mesh[0][0], mesh[0].at(-1), mesh.at(-1).at(-1), mesh.at(-1)[0]];

/** Whether two records lie in one place: the middle of either is within the other. */
export function overlaps(one, other) {
  const holdsMiddle = (outer, inner) =>
    [0, 1].every((axis) => {
      const [bounds, within] = [outer, inner].map((each) => cornersOf(each).map((at) => at[axis]));
      const middle = (Math.min(...within) + Math.max(...within)) / 2;
      return Math.min(...bounds) < middle && middle < Math.max(...bounds);
    });
  const isOnePage = one.source.page === other.source.page;
  return isOnePage && (holdsMiddle(one, other) || holdsMiddle(other, one));
}

/** Whether each cell of one record is that same cell of the other. */
export function hasSameCells(one, other) {
  const gap = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
  const reach = SAME_CELLS * gap(one.mesh[0][0], one.mesh[0][1]);
  const isNear = (corner, index) => gap(corner, cornersOf(other)[index]) < reach;
  return isSame(sizeOf(one), sizeOf(other)) && cornersOf(one).every(isNear);
}

/** The draft of the `fresh` record, with whatever `draft` has changed or settled in the `old` one. */
export function withCorrections(fresh, old, draft) {
  const [base, next] = [draftOf(old), draftOf(fresh)];
  const open = new Set(draft.doubts.map(placeOf));
  const settled = base.doubts.filter((doubt) => !open.has(placeOf(doubt)));
  const isChanged = (names, [row, col]) =>
    names.some((name) => draft[name][row][col] !== base[name][row][col]);
  const isOwnDigit = (cell) =>
    isChanged(["givens", "entries"], cell) ||
    settled.some((doubt) => placeOf(doubt) === placeOf({ what: "given", cell }));
  const isOwnWall = (cell) =>
    isChanged(["wallsAbove", "wallsLeft"], cell) ||
    settled.some((doubt) => isSame(doubt.edge?.[1], cell));
  const merged = (name, isOwn) =>
    makeGrid(...sizeOf(next), (row, col) => (isOwn([row, col]) ? draft : next)[name][row][col]);
  const digits = { givens: merged("givens", isOwnDigit), entries: merged("entries", isOwnDigit) };
  const title = draft.title === base.title ? next.title : draft.title;
  const doubts = next.doubts.filter(({ what, cell, edge }) =>
    what === "wall" ? !isOwnWall(edge[1]) : !(DIGITS.includes(what) && isOwnDigit(cell)),
  );
  // Clues and walls hang together, so a kind or clues of the person's own are kept whole.
  const isOwn = draft.kind !== base.kind || !isSame(cluesOf(draft), cluesOf(base));
  if (isOwn && next.kind === base.kind) return { ...draft, ...digits };
  const walls = next.kind === draft.kind && {
    wallsAbove: merged("wallsAbove", isOwnWall),
    wallsLeft: merged("wallsLeft", isOwnWall),
  };
  return { ...next, ...digits, ...walls, title, doubts };
}
