// A player's moves. Each is a function from a game to the keys that change.

import { isSame, makeGrid, sizeOf, withValue } from "../grids.js";
import { positionOf } from "../keep/games.js";

export function place(game, cell, digit) {
  return game.givens[cell[0]][cell[1]] ? {} : { entries: withValue(game.entries, cell, digit) };
}

/** `list` is struck or notes, and an option is its row, column and digit. */
export const isListed = (game, list, option) => game[list].some((each) => isSame(each, option));

export function toggleOption(game, list, option) {
  const others = game[list].filter((each) => !isSame(each, option));
  return { [list]: isListed(game, list, option) ? others : [...others, option] };
}

/** The cell's entry or, if it has none, its pencil marks. */
export function erase(game, cell) {
  if (game.entries[cell[0]][cell[1]]) return place(game, cell, 0);
  return { notes: game.notes.filter(([row, col]) => !isSame([row, col], cell)) };
}

export function applyStep(game, { placements, eliminations }) {
  const put = (entries, [row, col, digit]) => withValue(entries, [row, col], digit);
  return {
    entries: placements.reduce(put, game.entries),
    struck: [...game.struck, ...eliminations],
    notes: game.notes.filter((note) => !eliminations.some((option) => isSame(option, note))),
  };
}

/** Erases the entries of these cells or, where there is none, gives their options back. */
export function takeBack(game, cells) {
  const isEmpty = ([row, col]) => !game.entries[row][col];
  const restored = new Set(cells.filter(isEmpty).map(String));
  return {
    entries: cells.reduce((entries, cell) => withValue(entries, cell, 0), game.entries),
    struck: game.struck.filter(([row, col]) => !restored.has(`${[row, col]}`)),
  };
}

export const resetOptions = () => ({ struck: [] });

/** Struck options and pencil marks go too, since they were reasoned from the entries. */
export const clearEntries = (game) => ({
  entries: makeGrid(...sizeOf(game)),
  struck: [],
  notes: [],
});

export function fillIn(game, solution) {
  const entry = (row, col) => (game.givens[row][col] ? 0 : solution[row][col]);
  return { entries: makeGrid(...sizeOf(game), entry) };
}

export const storePosition = (game) => ({ stored: [...game.stored, positionOf(game)] });

/** Goes back to a stored position. It stays stored, for the next digit to be tried from it. */
export const reloadPosition = ({ stored }, index = stored.length - 1) => stored[index] ?? {};

export const dropPosition = ({ stored }, index) => ({ stored: stored.toSpliced(index, 1) });
