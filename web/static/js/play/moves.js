// A player's moves. Each is a function from a game to the keys that change.

import { isSame, makeGrid, sizeOf, withValue } from "../grids.js";

export function place(game, cell, digit) {
  return game.givens[cell[0]][cell[1]] ? {} : { entries: withValue(game.entries, cell, digit) };
}

export const isStruck = (game, option) => game.struck.some((each) => isSame(each, option));

export function toggleStrike(game, option) {
  const others = game.struck.filter((each) => !isSame(each, option));
  return { struck: isStruck(game, option) ? others : [...others, option] };
}

export function applyStep(game, { placements, eliminations }) {
  const put = (entries, [row, col, digit]) => withValue(entries, [row, col], digit);
  return {
    entries: placements.reduce(put, game.entries),
    struck: [...game.struck, ...eliminations],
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

/** Struck options go too, since they were reasoned from the entries. */
export const clearEntries = (game) => ({ entries: makeGrid(...sizeOf(game)), struck: [] });

export function fillIn(game, solution) {
  const entry = (row, col) => (game.givens[row][col] ? 0 : solution[row][col]);
  return { entries: makeGrid(...sizeOf(game), entry) };
}

export const storePosition = ({ entries, struck, stored }) => ({
  stored: [...stored, { entries, struck }],
});

/** Goes back to a stored position, which leaves the stack with all those above it. */
export function reloadPosition({ stored }, index = stored.length - 1) {
  return stored[index] ? { ...stored[index], stored: stored.slice(0, index) } : {};
}

export const dropPosition = ({ stored }, index) => ({ stored: stored.toSpliced(index, 1) });
