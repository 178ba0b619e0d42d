// Changes to a draft's clues. Each gives the keys that change, and settles the doubt about its place.

import { cellsOf, isSame, isWhite, kindOf, makeGrid, sizeOf, withValue } from "../grids.js";
import { settling, wallsAround } from "./drafts.js";

const STEPS = { across: [0, 1], down: [1, 0] };

const holds = (cells, cell) => cells.some((each) => isSame(each, cell));
const inOrder = (one, other) => one[0] - other[0] || one[1] - other[1];

export const hasCages = (draft) => kindOf(draft).clueKeys.includes("cages");

export const cageAt = (draft, cell) => draft.cages.find(({ cells }) => holds(cells, cell));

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
  const parts = [{ ...one, cells: kept }, ...cut.map((cells) => ({ ...one, cells, target: 1 }))];
  const unknown = cut
    .map(([cell]) => ({ what: "target", cell, read: 0, or: null }))
    .filter((doubt) => settling({ doubts }, doubt).length === doubts.length);
  return withCages(draft, [...rest, ...parts], [...doubts, ...unknown]);
}

/** `sign` is "<" where the edge's first cell is the smaller, ">" or "". */
export function setSign(draft, edge, sign) {
  const others = draft.less.filter((pair) => !edge.every((cell) => holds(pair, cell)));
  const added = { "<": [edge], ">": [edge.toReversed()] }[sign] ?? [];
  return { less: [...others, ...added], doubts: settling(draft, { what: "sign", edge }) };
}

/** The runs follow. Each keeps the target that is printed in the cell before it. */
export function setBlack(draft, cell, isBlack) {
  const others = draft.black.filter((each) => !isSame(each, cell));
  const black = (isBlack ? [...others, cell] : others).sort(inOrder);
  const [givens, entries] = [draft.givens, draft.entries].map((grid) =>
    isBlack ? withValue(grid, cell, 0) : grid,
  );
  const runs = Object.keys(STEPS).flatMap((dir) => runsOf({ ...draft, black }, dir));
  return { black, runs, givens, entries, doubts: settling(draft, { what: "black", cell }) };
}

/** `head` is the black cell in which the target is printed, and 0 is none. */
export function setRunTarget(draft, dir, head, target) {
  const first = stepped(head, dir, 1);
  const runs = draft.runs.map((run) =>
    run.dir === dir && isSame(run.cells[0], first) ? { ...run, target: target || null } : run,
  );
  return { runs, doubts: settling(draft, { what: dir, cell: head }) };
}

function changedCage(draft, cell, changes) {
  return draft.cages.map((cage) => (holds(cage.cells, cell) ? { ...cage, ...changes } : cage));
}

function withCages(draft, unordered, doubts) {
  const cages = unordered
    .map((cage) => withFitOperator(draft, cage))
    .sort((one, other) => inOrder(one.cells[0], other.cells[0]));
  const owner = (...cell) => cages.findIndex(({ cells }) => holds(cells, cell));
  const walls = kindOf(draft).blocks === "cages" && wallsAround(makeGrid(...sizeOf(draft), owner));
  return { cages, doubts, ...walls };
}

/** Where a kind has "=", that is for cages of one cell, and only for those. */
function withFitOperator(draft, cage) {
  if (!kindOf(draft).operators.includes("=")) return cage;
  return { ...cage, op: cage.cells.length === 1 ? "=" : cage.op.replace("=", "?") };
}

/** The connected parts of these cells, where none spans both `side`s. */
function pieces(cells, side) {
  const [parts, left] = [[], new Set(cells.toSorted(inOrder))];
  for (const start of left) {
    const part = [start];
    for (const cell of part) {
      left.delete(cell);
      const touches = (each) => Math.hypot(each[0] - cell[0], each[1] - cell[1]) === 1;
      const joins = (each) => touches(each) && side(each) === side(cell) && !part.includes(each);
      part.push(...[...left].filter(joins));
    }
    parts.push(part.sort(inOrder));
  }
  return parts;
}

const stepped = (cell, dir, count) => cell.map((at, axis) => at + count * STEPS[dir][axis]);

function runsOf(draft, dir) {
  const isFirst = (cell) => isWhite(draft, cell) && !isWhite(draft, stepped(cell, dir, -1));
  const run = (first) => {
    const cells = [first];
    while (isWhite(draft, stepped(first, dir, cells.length)))
      cells.push(stepped(first, dir, cells.length));
    const before = draft.runs.find((each) => each.dir === dir && isSame(each.cells[0], first));
    return { dir, cells, target: before?.target ?? null };
  };
  return cellsOf(draft.givens).filter(isFirst).map(run);
}
