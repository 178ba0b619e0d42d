// Changing a draft's kind or size, with as much of the drawing kept as still fits.

import { cellsOf, isSame, largestDigit, makeGrid, sizeOf } from "../grids.js";
import { setup } from "../server.js";
import { cagesOfBlocks, hasCages, isInMargin, mendedClues } from "./clues.js";
import { GRIDS, drawnWalls, hasFreeWalls, wallsAround } from "./drafts.js";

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
  // A reading may have taken cages for blocks.
  const outlined = hadWalls && hasCages({ kind }) && !draft.cages && cagesOfBlocks(draft);
  const shape = shaped({ ...draft, ...outlined }, kind, wanted, box);
  const changes = fitted(draft, { ...outlined, ...shape });
  return keepsWalls ? { ...changes, aside: { wallsAbove, wallsLeft } } : changes;
}

/** The changes, with clues that suit the new grid, and none of the digits that are too large. */
function fitted(draft, changes) {
  const clues = mendedClues({ ...draft, ...changes });
  const next = { ...draft, ...changes, ...clues };
  const fit = (grid) =>
    grid.map((line) => line.map((digit) => (digit > largestDigit(next) ? 0 : digit)));
  return { ...changes, ...clues, givens: fit(next.givens), entries: fit(next.entries) };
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
  const clues = movedClues(draft, size, from);
  return { ...Object.fromEntries(grids), ...clues, symbols: null, doubts: [] };
}

/** Those of a kind that it had before too, which it gets back with that kind. */
function movedClues({ givens, cages, less, black, runs }, size, from) {
  const all = cellsOf(makeGrid(...size));
  const places = new Map(all.map((cell) => [`${from(...cell)}`, cell]));
  const move = (cells) => cells.map((cell) => places.get(`${cell}`)).filter(Boolean);
  const moveEach = (clues) => clues.map((clue) => ({ ...clue, cells: move(clue.cells) }));
  const isBlack = (cell) => {
    const [row, col] = from(...cell);
    const isNew = givens[row]?.[col] === undefined;
    return isNew ? isInMargin(cell) : black.some((each) => isSame(each, [row, col]));
  };
  return {
    cages: cages && moveEach(cages),
    less: less?.map(move).filter((pair) => pair.length === 2),
    black: black && all.filter(isBlack),
    runs: runs && moveEach(runs),
  };
}
