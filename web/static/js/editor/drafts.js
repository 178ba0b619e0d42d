// A draft is a puzzle being drawn. It has walls rather than blocks, since a wall may be unfinished.
// Its clues are as in a record, but that a cage may have no target yet.
// Each change is a function from a draft to the keys that change.

import { edgesOf } from "../board/drawing.js";
import {
  cellsOf,
  cluesOf,
  countDigits,
  entriesOf,
  isSamePuzzle,
  kindOf,
  makeGrid,
  puzzleOf,
  sizeOf,
  withValue,
} from "../grids.js";
import { setup } from "../server.js";

export const GRIDS = ["givens", "entries", "wallsAbove", "wallsLeft"];
export const DIGITS = ["given", "entry"];
const FIRST_SIZE = [6, 6];

export const hasFreeWalls = (draft) => kindOf(draft).blocks === "drawn";

export function isBlank(draft) {
  const { cages = [], less = [], runs = [] } = cluesOf(draft);
  const hasTarget = [...cages, ...runs].some(({ target }) => target !== null);
  const hasLines = cages.length > 1 || (hasFreeWalls(draft) && drawnWalls(draft).length);
  return !(countDigits(draft.givens) || less.length || hasTarget || hasLines);
}

export function newDraft() {
  const [kind] = Object.keys(setup.kinds);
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
  // A cage remembers the operator that it had in another kind.
  const { operators } = kindOf(draft);
  const fit = (cage) => (operators.includes(cage.op) ? cage : { ...cage, op: operators[0] });
  const printed = { ...draft, symbols, blocks: blocksOf(draft), cages: draft.cages?.map(fit) };
  return { ...puzzleOf(printed), entries: draft.entries };
}

/** A reading that needed review no longer does once confirmed, or corrected with no doubt left. */
export function needsReview(record, draft) {
  const isInDoubt = ({ doubts }) => doubts.some((doubt) => doubt.what !== "entry");
  const isUntouched = isSamePuzzle(record, recordOf(draft)) && !isInDoubt(draftOf(record));
  return Boolean(record.review) && !draft.isConfirmed && (isUntouched || isInDoubt(draft));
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
export function blocksOf({ wallsAbove, wallsLeft }) {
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
