// Grids as rows of values, which are never changed in place, and the puzzles made of them.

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

/** What the server has said of the puzzle's kind. No script knows a kind by its name. */
export const kindOf = ({ kind }) => setup.kinds[kind];

/** The name and title of each kind that `suits`. */
export const kindChoices = (suits) =>
  Object.entries(setup.kinds)
    .filter(([, kind]) => suits(kind))
    .map(([name, { title }]) => [name, title]);

export const columnName = (puzzle, col) => kindOf(puzzle).columns[col];

export function cellName(puzzle, [row, col]) {
  const column = columnName(puzzle, col);
  return kindOf(puzzle).hasLetteredColumns ? `${column}${row + 1}` : `r${row + 1}c${column}`;
}

export const describe = (puzzle) => `${sizeOf(puzzle).join("×")} ${kindOf(puzzle).title}`;

/** The most that a cell may hold. Blocks that are still being drawn set no limit. */
export function largestDigit(puzzle) {
  const kind = kindOf(puzzle);
  const largest = kind.largestDigits[puzzle.givens.length];
  if (kind.blocks !== "drawn" || !puzzle.blocks) return largest;
  const sizes = [];
  for (const block of puzzle.blocks.flat()) sizes[block] = (sizes[block] ?? 0) + 1;
  return Math.min(largest, Math.max(...sizes));
}

export const cluesOf = (puzzle) =>
  Object.fromEntries(kindOf(puzzle).clueKeys.map((key) => [key, puzzle[key]]));

const blackCells = (puzzle) => cluesOf(puzzle).black ?? [];

/** Whether the grid has such a cell, and it may hold a digit. */
export const isWhite = (puzzle, [row, col]) =>
  puzzle.givens[row]?.[col] !== undefined &&
  !blackCells(puzzle).some((cell) => cell[0] === row && cell[1] === col);

export const countEmpty = (game) =>
  game.givens.flat().length -
  blackCells(game).length -
  countDigits(game.givens) -
  countDigits(game.entries);

/** The record of the puzzle alone, as it is printed. Every copy of a puzzle is made by this. */
export function puzzleOf(record) {
  const { kind, givens, blocks, symbols, title } = record;
  return { kind, givens, blocks, ...cluesOf(record), symbols, title: title || undefined };
}

export function isSamePuzzle(one, other) {
  const essence = (each) => puzzleOf({ ...each, symbols: undefined, title: undefined });
  return isSame(essence(one), essence(other));
}
