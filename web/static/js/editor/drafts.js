// A draft is a puzzle being drawn. It has walls rather than blocks, since a wall may be unfinished.
// Its clues are kept as they came.
// Each change is a function from a draft to the keys that change.

import { edgesOf } from "../board/drawing.js";
import {
  cellsOf,
  cluesOf,
  countDigits,
  entriesOf,
  isSame,
  isSamePuzzle,
  kindOf,
  largestDigit,
  makeGrid,
  puzzleOf,
  sizeOf,
  withValue,
} from "../grids.js";
import { setup } from "../server.js";

const GRIDS = ["givens", "entries", "wallsAbove", "wallsLeft"];
export const DIGITS = ["given", "entry"];
const FIRST_SIZE = [6, 6];

/** Whether the editor can make a whole puzzle of this kind. It has no tools for clues. */
export const isDrawable = (kind) => kind.clueKeys.length === 0;

export const hasFreeWalls = (draft) => kindOf(draft).blocks === "drawn";

export const isBlank = (draft) =>
  isDrawable(kindOf(draft)) &&
  !countDigits(draft.givens) &&
  !(hasFreeWalls(draft) && drawnWalls(draft).length);

export function newDraft() {
  const [kind] = Object.entries(setup.kinds).find(([, each]) => isDrawable(each));
  const grids = Object.fromEntries(GRIDS.map((name) => [name, makeGrid(...FIRST_SIZE)]));
  return { kind, title: "", symbols: null, doubts: [], ...grids };
}

export function draftOf(record) {
  const { kind, givens, blocks, title = "", symbols = null } = record;
  const [entries, doubts] = [entriesOf(record), doubtsOf(record)];
  const printed = { givens, ...wallsAround(blocks), ...cluesOf(record) };
  return { kind, title, symbols, doubts, entries, ...printed };
}

export function recordOf(draft) {
  const symbols = draft.symbols ?? undefined;
  return { ...puzzleOf({ ...draft, symbols, blocks: blocksOf(draft) }), entries: draft.entries };
}

/** A reading that needed review no longer does once it is corrected, with no doubt left. */
export function needsReview(record, draft) {
  const isInDoubt = ({ doubts }) => doubts.some((doubt) => doubt.what !== "entry");
  const isUntouched = isSamePuzzle(record, recordOf(draft)) && !isInDoubt(draftOf(record));
  return Boolean(record.review) && (isUntouched || isInDoubt(draft));
}

const wallGrid = ([[firstRow], [row]]) => (firstRow === row ? "wallsLeft" : "wallsAbove");

export const hasWall = (draft, edge) => Boolean(draft[wallGrid(edge)][edge[1][0]][edge[1][1]]);

export const drawnWalls = (draft) => edgesOf(...sizeOf(draft)).filter((e) => hasWall(draft, e));

/** The walls that have the same block on both sides. */
export function looseWalls(draft) {
  const blocks = blocksOf(draft);
  return drawnWalls(draft).filter(([[r, c], [row, col]]) => blocks[r][c] === blocks[row][col]);
}

/** One cell may be in doubt for its digit, its target and more, and each is settled apart. */
export const placeOf = ({ what, cell, edge }) =>
  `${DIGITS.includes(what) ? "digit" : what} ${cell ?? edge}`;

/** The doubts that are left once this one's place is decided. */
export const settling = (draft, doubt) =>
  draft.doubts.filter((each) => placeOf(each) !== placeOf(doubt));

export function setWall(draft, edge, isWall) {
  const [name, doubts] = [wallGrid(edge), settling(draft, { what: "wall", edge })];
  return { [name]: withValue(draft[name], edge[1], Number(isWall)), doubts };
}

/** `what` is given or entry. A cell holds one or the other. */
export function setDigit(draft, cell, digit, what) {
  return {
    givens: withValue(draft.givens, cell, what === "given" ? digit : 0),
    entries: withValue(draft.entries, cell, what === "entry" ? digit : 0),
    doubts: settling(draft, { what, cell }),
  };
}

export function clearWalls(draft) {
  const none = makeGrid(...sizeOf(draft));
  return { wallsAbove: none, wallsLeft: none, doubts: draft.doubts.filter((doubt) => doubt.cell) };
}

export function clearDigits(draft) {
  const none = makeGrid(...sizeOf(draft));
  const doubts = draft.doubts.filter(({ what }) => !DIGITS.includes(what));
  return { givens: none, entries: none, doubts };
}

/** Adds (`count` 1) or removes (-1) the row (`axis` 0) or column (1) at `index`. */
export function splice(draft, axis, index, count) {
  const size = sizeOf(draft);
  const source = (at) => (at < index ? at : at === index && count > 0 ? -1 : at - count);
  const from = (row, col) => (axis ? [row, source(col)] : [source(row), col]);
  return fitted(draft, moved(draft, size.with(axis, size[axis] + count), from));
}

/**
 * The nearest size that the kind comes in. One with boxes gets `box`, or the likeliest. Drawn walls
 * are put `aside` while the kind has no use for them.
 */
export function reshape(draft, kind, wanted, box = null) {
  const [hadWalls, getsWalls] = [hasFreeWalls(draft), hasFreeWalls({ kind })];
  const { wallsAbove, wallsLeft, aside } = draft;
  if (aside && getsWalls && !hadWalls) {
    const size = sizeOf({ givens: aside.wallsAbove });
    const back = { ...resized(draft, size), ...aside, kind, aside: null };
    return { ...back, ...reshape({ ...draft, ...back }, kind, size) };
  }
  const keepsWalls = hadWalls && !getsWalls && drawnWalls(draft).length > 0;
  const changes = fitted(draft, shaped(draft, kind, wanted, box));
  return keepsWalls ? { ...changes, aside: { wallsAbove, wallsLeft } } : changes;
}

/** The changes, and with them none of the digits that have become too large. */
function fitted(draft, changes) {
  const next = { ...draft, ...changes };
  const fit = (grid) =>
    grid.map((line) => line.map((digit) => (digit > largestDigit(next) ? 0 : digit)));
  return { ...changes, givens: fit(next.givens), entries: fit(next.entries) };
}

const resized = (draft, size) =>
  isSame(size, sizeOf(draft)) ? {} : moved(draft, size, (row, col) => [row, col]);

function shaped(draft, kind, wanted, box) {
  const { sides, isSquare, blocks, boxes } = setup.kinds[kind];
  const nearest = (side) =>
    sides.toSorted((a, b) => Math.abs(a - side) - Math.abs(b - side) || b - a)[0];
  const size = wanted.map((side) => nearest(isSquare ? Math.max(...wanted) : side));
  const sized = resized(draft, size);
  if (blocks === "drawn") return { ...sized, kind };
  const shapes = boxes[size[0]] ?? [size];
  const [height, width] = box ?? shapes.find((each) => isSame(each, boxOf(draft))) ?? shapes[0];
  const owners = makeGrid(
    ...size,
    (row, col) => `${[Math.floor(row / height), Math.floor(col / width)]}`,
  );
  const doubts = (sized.doubts ?? draft.doubts).filter((doubt) => doubt.cell);
  return { ...sized, kind, doubts, ...wallsAround(owners) };
}

/** The height and width of the boxes, in a kind that has them. */
export function boxOf({ wallsAbove, wallsLeft }) {
  return [wallsAbove.findIndex((line) => line[0]), wallsLeft[0].findIndex(Boolean)];
}

function moved(draft, size, from) {
  const grids = GRIDS.map((name) => {
    const valueAt = (row, col) => {
      const isFrame = (name === "wallsAbove" && !row) || (name === "wallsLeft" && !col);
      const [oldRow, oldCol] = from(row, col);
      return isFrame ? 0 : (draft[name][oldRow]?.[oldCol] ?? 0);
    };
    return [name, makeGrid(...size, valueAt)];
  });
  return { ...Object.fromEntries(grids), symbols: null, doubts: [] };
}

export function wallsAround(blocks) {
  const differs = (down, across) => (row, col) =>
    Number(row >= down && col >= across && blocks[row - down][col - across] !== blocks[row][col]);
  const size = [blocks.length, blocks[0].length];
  return {
    wallsAbove: makeGrid(...size, differs(1, 0)),
    wallsLeft: makeGrid(...size, differs(0, 1)),
  };
}

/** Numbered in reading order, as the engine numbers them. */
function blocksOf({ wallsAbove, wallsLeft }) {
  const blocks = wallsAbove.map((line) => line.map(() => null));
  let count = 0;
  for (const start of cellsOf(blocks)) {
    if (blocks[start[0]][start[1]] !== null) continue;
    const pending = [start];
    for (const [row, col] of pending) {
      if (blocks[row]?.[col] !== null) continue;
      blocks[row][col] = count;
      if (!wallsAbove[row][col]) pending.push([row - 1, col]);
      if (!wallsLeft[row][col]) pending.push([row, col - 1]);
      if (!wallsAbove[row + 1]?.[col]) pending.push([row + 1, col]);
      if (!wallsLeft[row][col + 1]) pending.push([row, col + 1]);
    }
    count++;
  }
  return blocks;
}

/** Where a reading needs review, what the rules changed is worth a look too. */
function doubtsOf({ doubts = [], repairs = [], review }) {
  const repaired = repairs.map(({ from, to, ...place }) => ({ ...place, read: to, or: from }));
  const places = new Map();
  for (const doubt of [...doubts, ...(review ? repaired : [])]) {
    if (!places.has(placeOf(doubt))) places.set(placeOf(doubt), doubt);
  }
  return [...places.values()];
}
