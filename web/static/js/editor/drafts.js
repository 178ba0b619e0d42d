// A draft is a puzzle being drawn. It has walls rather than blocks, since a wall may be unfinished.
// Its clues are kept as they came.
// Each change is a function from a draft to the keys that change.

import { edgesOf } from "../board/drawing.js";
import {
  cellsOf,
  cluesOf,
  entriesOf,
  isSame,
  isSamePuzzle,
  kindOf,
  makeGrid,
  puzzleOf,
  sizeOf,
  withValue,
} from "../grids.js";
import { setup } from "../server.js";

const GRIDS = ["givens", "entries", "wallsAbove", "wallsLeft"];
const FIRST_SIZE = [6, 6];

/** Whether the editor can make a whole puzzle of this kind. It has no tools for clues. */
export const isDrawable = (kind) => kind.clueKeys.length === 0;

export const hasFreeWalls = (draft) => kindOf(draft).blocks === "drawn";

export const isAboutDigit = ({ what }) => what === "given" || what === "entry";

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
  return record.review && (isUntouched || isInDoubt(draft));
}

const wallGrid = ([[firstRow], [row]]) => (firstRow === row ? "wallsLeft" : "wallsAbove");

export const hasWall = (draft, edge) => Boolean(draft[wallGrid(edge)][edge[1][0]][edge[1][1]]);

export const drawnWalls = (draft) => edgesOf(...sizeOf(draft)).filter((e) => hasWall(draft, e));

/** The walls that have the same block on both sides. */
export function looseWalls(draft) {
  const blocks = blocksOf(draft);
  return drawnWalls(draft).filter(([[r, c], [row, col]]) => blocks[r][c] === blocks[row][col]);
}

export function setWall(draft, edge, isWall) {
  const name = wallGrid(edge);
  const doubts = draft.doubts.filter((doubt) => !isSame(doubt.edge, edge));
  return { [name]: withValue(draft[name], edge[1], Number(isWall)), doubts };
}

/** `what` is given or entry. A cell holds one or the other. */
export function setDigit(draft, cell, digit, what) {
  return {
    givens: withValue(draft.givens, cell, what === "given" ? digit : 0),
    entries: withValue(draft.entries, cell, what === "entry" ? digit : 0),
    doubts: draft.doubts.filter((doubt) => !(isAboutDigit(doubt) && isSame(doubt.cell, cell))),
  };
}

export function clearWalls(draft) {
  const none = makeGrid(...sizeOf(draft));
  return { wallsAbove: none, wallsLeft: none, doubts: draft.doubts.filter((doubt) => doubt.cell) };
}

export function clearDigits(draft) {
  const none = makeGrid(...sizeOf(draft));
  return { givens: none, entries: none, doubts: draft.doubts.filter((d) => !isAboutDigit(d)) };
}

/** Adds (`count` 1) or removes (-1) the row (`axis` 0) or column (1) at `index`. */
export function splice(draft, axis, index, count) {
  const size = sizeOf(draft);
  const source = (at) => (at < index ? at : at === index && count > 0 ? -1 : at - count);
  const from = (row, col) => (axis ? [row, source(col)] : [source(row), col]);
  return moved(draft, size.with(axis, size[axis] + count), from);
}

/** The nearest size that the kind comes in. One with boxes gets `box`, or the likeliest. */
export function reshape(draft, kind, wanted, box = null) {
  const { sides, isSquare, blocks, boxes } = setup.kinds[kind];
  const nearest = (side) =>
    sides.toSorted((a, b) => Math.abs(a - side) - Math.abs(b - side) || b - a)[0];
  const size = wanted.map((side) => nearest(isSquare ? Math.max(...wanted) : side));
  const sized = isSame(size, sizeOf(draft)) ? {} : moved(draft, size, (row, col) => [row, col]);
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

function wallsAround(blocks) {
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
    const place = `${isAboutDigit(doubt) || doubt.what} ${doubt.cell ?? doubt.edge}`;
    if (!places.has(place)) places.set(place, doubt);
  }
  return [...places.values()];
}
