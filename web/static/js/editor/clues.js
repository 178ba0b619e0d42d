// Changes to a draft's clues. Each gives the keys that change, and settles the doubt about its place.

import {
  cellsOf,
  cluesOf,
  isSame,
  isWhite,
  kindOf,
  makeGrid,
  sizeOf,
  withValue,
} from "../grids.js";
import { DIGITS, blocksOf, drawnWalls, settling, wallsAround } from "./drafts.js";

export const OPERATOR_SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷" };
const STEPS = { across: [0, 1], down: [1, 0] };

export const holds = (cells, cell) => cells.some((each) => isSame(each, cell));
const touch = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]) === 1;
const inOrder = (one, other) => one[0] - other[0] || one[1] - other[1];

export const hasCages = (draft) => kindOf(draft).clueKeys.includes("cages");

export const cageAt = (draft, cell) => draft.cages.find(({ cells }) => holds(cells, cell));

/** As printed, with a ? until it has a target. */
export function cageLabel(draft, { target, op }) {
  return `${target ?? "?"}${operatorsOf(draft).includes(op) ? OPERATOR_SIGNS[op] : ""}`;
}

/** Those that its cages may have printed on them. */
export function operatorsOf(draft) {
  const { operators } = kindOf(draft);
  return operators.length > 1 ? [...operators].filter((op) => op in OPERATOR_SIGNS) : [];
}

export const cageWalls = (draft) => drawnWalls({ ...draft, ...wallsOfCages(draft, draft.cages) });

export const openCages = (draft) =>
  (cluesOf(draft).cages ?? []).filter(({ target }) => target === null);

/** The run that this white cell is in, if a black cell stands before it to hold its sum. */
export function runAt(draft, cell, dir) {
  const run = runsOf(draft, dir).find(({ cells }) => holds(cells, cell));
  return run && !headOf(run).includes(-1) ? run : undefined;
}

export const headOf = ({ dir, cells }) => stepped(cells[0], dir, -1);

/** The top row and the left column, which hold only sums. */
export const isInMargin = (cell) => cell.includes(0);

export function signAt({ less }, edge) {
  const pair = less.find((each) => edge.every((cell) => holds(each, cell)));
  return pair ? (isSame(pair, edge) ? "<" : ">") : "";
}

export function setTarget(draft, cell, target) {
  const doubts = settling(draft, { what: "target", cell });
  return { cages: changedCage(draft, cell, { target }), doubts };
}

/** An `op` of "" is none printed. */
export function setOperator(draft, cell, op) {
  const doubts = settling(draft, { what: "operator", cell });
  const cages = changedCage(draft, cell, { op: op || "?" });
  return { cages: cages.map((cage) => withFitOperator(draft, cage)), doubts };
}

/**
 * Joins the two cages beside an edge, or cuts the one that crosses it along that whole line. What is
 * cut off has no target yet, so it is left in doubt.
 */
export function setCageEdge(draft, edge, isOutline) {
  const doubts = settling(draft, { what: "wall", edge });
  const [one, other] = edge.map((cell) => cageAt(draft, cell));
  if (!one || !other || isOutline !== (one === other)) return { doubts };
  const rest = draft.cages.filter((cage) => cage !== one && cage !== other);
  if (!isOutline) {
    const [first] = [one, other].sort((a, b) => inOrder(a.cells[0], b.cells[0]));
    const cells = [...one.cells, ...other.cells].sort(inOrder);
    return withCages(draft, [...rest, { ...first, cells }], doubts);
  }
  const axis = Number(edge[0][0] === edge[1][0]);
  const [kept, ...cut] = pieces(one.cells, (cell) => cell[axis] < edge[1][axis]);
  const parts = [{ ...one, cells: kept }, ...cut.map((cells) => ({ ...one, cells, target: null }))];
  const unknown = cut
    .map(([cell]) => ({ what: "target", cell, read: 0, or: null }))
    .filter((doubt) => settling({ doubts }, doubt).length === doubts.length);
  return withCages(draft, [...rest, ...parts], [...doubts, ...unknown]);
}

/** Makes one cage of these cells, which hang together. What they leave of others falls apart. */
export function setCage(draft, cells) {
  const left = draft.cages.flatMap((cage) =>
    pieces(cage.cells.filter((cell) => !holds(cells, cell))),
  );
  // A target stays where it is printed.
  const cages = [cells.toSorted(inOrder), ...left].map((part) => {
    const before = cageAt(draft, part[0]);
    return isSame(before.cells[0], part[0]) ? { ...before, cells: part } : openCage(part);
  });
  const isDecided = ({ what, edge }) => what === "wall" && edge.some((cell) => holds(cells, cell));
  return withCages(
    draft,
    cages,
    draft.doubts.filter((doubt) => !isDecided(doubt)),
  );
}

export function cagesOfBlocks(draft) {
  const blocks = blocksOf(draft);
  const cells = [];
  for (const [row, col] of cellsOf(blocks)) (cells[blocks[row][col]] ??= []).push([row, col]);
  return { cages: cells.map(openCage) };
}

/** The clues that its kind needs, whole again after the grid has changed; blank if it had none. */
export function mendedClues(draft) {
  const [all, clues] = [cellsOf(draft.givens), cluesOf(draft)];
  if ("less" in clues) {
    return { less: (clues.less ?? []).filter((pair) => touch(...pair)) };
  }
  if ("black" in clues) {
    const isAllBlack = clues.black?.length === all.length;
    const black = (!isAllBlack && clues.black) || all.filter(isInMargin);
    return withBlack({ ...draft, runs: clues.runs ?? [] }, black);
  }
  if (!("cages" in clues)) return {};
  // One cage over the whole grid is a blank board, and stays one at any size.
  const kept = (clues.cages?.length > 1 ? clues.cages : []).flatMap((cage) =>
    pieces(cage.cells).map((cells, index) => (index ? openCage(cells) : { ...cage, cells })),
  );
  const rest = pieces(all.filter((cell) => !cageAt({ cages: kept }, cell)));
  return withCages(draft, [...kept, ...rest.map(openCage)], draft.doubts);
}

export function clearClues(draft) {
  const none = Object.fromEntries(kindOf(draft).clueKeys.map((key) => [key, null]));
  const doubts = draft.doubts.filter(({ what }) => DIGITS.includes(what));
  return { ...mendedClues({ ...draft, ...none }), doubts };
}

/** `sign` is "<" where the edge's first cell is the smaller, ">" or "". */
export function setSign(draft, edge, sign) {
  const others = draft.less.filter((pair) => !edge.every((cell) => holds(pair, cell)));
  const added = { "<": [edge], ">": [edge.toReversed()] }[sign] ?? [];
  const less = [...others, ...added].sort((a, b) => inOrder(a[0], b[0]) || inOrder(a[1], b[1]));
  return { less, doubts: settling(draft, { what: "sign", edge }) };
}

/** The runs follow. Each keeps the target that is printed in the cell before it. */
export function setBlack(draft, cell, isBlack) {
  const others = draft.black.filter((each) => !isSame(each, cell));
  const black = (isBlack ? [...others, cell] : others).sort(inOrder);
  // The cursor needs a white cell to stand on.
  if (black.length === draft.givens.flat().length) return {};
  return { ...withBlack(draft, black), doubts: settling(draft, { what: "black", cell }) };
}

/** `head` is the black cell in which the target is printed, and 0 is none. */
export function setRunTarget(draft, dir, head, target) {
  const first = stepped(head, dir, 1);
  const runs = allRuns(draft).map((run) =>
    run.dir === dir && isSame(run.cells[0], first) ? { ...run, target: target || null } : run,
  );
  return { runs: asInRecord(runs), doubts: settling(draft, { what: dir, cell: head }) };
}

const openCage = (cells) => ({ cells, target: null, op: "?" });

function withBlack(draft, black) {
  const [givens, entries] = [draft.givens, draft.entries].map((grid) =>
    black.reduce((emptied, cell) => withValue(emptied, cell, 0), grid),
  );
  return { black, runs: asInRecord(allRuns({ ...draft, black })), givens, entries };
}

function changedCage(draft, cell, changes) {
  return draft.cages.map((cage) => (holds(cage.cells, cell) ? { ...cage, ...changes } : cage));
}

function withCages(draft, unordered, doubts) {
  const cages = unordered
    .map((cage) => withFitOperator(draft, cage))
    .sort((one, other) => inOrder(one.cells[0], other.cells[0]));
  return { cages, doubts, ...(kindOf(draft).blocks === "cages" && wallsOfCages(draft, cages)) };
}

function wallsOfCages(draft, cages) {
  const owners = makeGrid(...sizeOf(draft));
  cages.forEach(({ cells }, index) => cells.forEach(([row, col]) => (owners[row][col] = index)));
  return wallsAround(owners);
}

/** Where a kind has "=", that is for cages of one cell, and only for those. */
function withFitOperator(draft, cage) {
  if (!kindOf(draft).operators.includes("=")) return cage;
  return { ...cage, op: cage.cells.length === 1 ? "=" : cage.op.replace("=", "?") };
}

/** The connected parts of these cells, where none spans both `side`s. */
function pieces(cells, side = () => true) {
  const [parts, left] = [[], new Set(cells.toSorted(inOrder))];
  for (const start of left) {
    const part = [start];
    for (const cell of part) {
      left.delete(cell);
      const joins = (each) =>
        touch(each, cell) && side(each) === side(cell) && !part.includes(each);
      part.push(...[...left].filter(joins));
    }
    parts.push(part.sort(inOrder));
  }
  return parts;
}

export const stepped = (cell, dir, count) => cell.map((at, axis) => at + count * STEPS[dir][axis]);

const allRuns = (draft) => Object.keys(STEPS).flatMap((dir) => runsOf(draft, dir));

/** In the engine's order, and with no single cell that has no sum, unless that leaves no run. */
function asInRecord(runs) {
  const kept = runs.filter(({ cells, target }) => cells.length > 1 || target !== null);
  return (kept.length ? kept : runs).sort((one, other) => inOrder(one.cells[0], other.cells[0]));
}

function runsOf(draft, dir) {
  const isFirst = (cell) => isWhite(draft, cell) && !isWhite(draft, stepped(cell, dir, -1));
  const run = (first) => {
    const cells = [first];
    while (isWhite(draft, stepped(first, dir, cells.length)))
      cells.push(stepped(first, dir, cells.length));
    const before = draft.runs.find((each) => each.dir === dir && isSame(each.cells[0], first));
    const hasHead = !headOf({ dir, cells }).includes(-1);
    return { dir, cells, target: hasHead ? (before?.target ?? null) : null };
  };
  return cellsOf(draft.givens).filter(isFirst).map(run);
}
