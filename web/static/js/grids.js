// Grids as rows of values, which are never changed in place, and the names of their parts.

import { setup } from "./server.js";

export function makeGrid(rows, cols, valueAt = () => 0) {
  const line = (row) => Array.from({ length: cols }, (_, col) => valueAt(row, col));
  return Array.from({ length: rows }, (_, row) => line(row));
}

export const sizeOf = ({ givens }) => [givens.length, givens[0].length];

export const entriesOf = (puzzle) => puzzle.entries ?? makeGrid(...sizeOf(puzzle));

export const withValue = (grid, [row, col], value) => grid.with(row, grid[row].with(col, value));

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const cellsOf = (grid) => grid.flatMap((line, row) => line.map((_, col) => [row, col]));

export const countDigits = (grid) => grid.flat().filter(Boolean).length;

export const counted = (count, noun, plural = `${noun}s`) =>
  `${count} ${count === 1 ? noun : plural}`;

export const symbolOf = ({ symbols }, digit) => (digit ? (symbols?.[digit - 1] ?? `${digit}`) : "");

export function columnName({ kind }, col) {
  if (kind !== "suguru") return `${col + 1}`;
  return (col >= 26 ? "A" : "") + String.fromCharCode(65 + (col % 26));
}

export function cellName(puzzle, [row, col]) {
  const column = columnName(puzzle, col);
  return puzzle.kind === "suguru" ? `${column}${row + 1}` : `r${row + 1}c${column}`;
}

export const describe = (puzzle) => `${sizeOf(puzzle).join("×")} ${setup.kindNames[puzzle.kind]}`;

/** The record of the puzzle alone, as it is printed. */
export const puzzleOf = ({ kind, givens, blocks, symbols, title }) => ({
  kind,
  givens,
  blocks,
  symbols,
  title: title || undefined,
});

export const isSamePuzzle = (one, other) =>
  isSame([one.kind, one.givens, one.blocks], [other.kind, other.givens, other.blocks]);
