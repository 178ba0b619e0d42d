// Games. Each one's `now` is a saved game's record, with every key present. Its `about` has the
// `start` position, what it `shows`, and any `photo`, `stem`, `grade` and call for `review`.

import { countDigits, entriesOf, isSame, isSamePuzzle, puzzleOf } from "../grids.js";
import { erase } from "./storage.js";
import { Thing, newId } from "./things.js";

export const positionOf = ({ entries, struck, notes }) => ({ entries, struck, notes });

export const positionRecord = (now) => ({ ...puzzleOf(now), ...positionOf(now) });

export const savedRecord = ({ now, about }) => ({
  ...positionRecord(now),
  stored: now.stored,
  review: about.review || undefined,
});

export function wholeGame(record) {
  const position = (each) => ({
    entries: entriesOf({ ...record, entries: each.entries }),
    struck: each.struck ?? [],
    notes: each.notes ?? [],
  });
  return { ...puzzleOf(record), ...position(record), stored: (record.stored ?? []).map(position) };
}

export const hasProgress = ({ entries, struck, notes, stored }) =>
  countDigits(entries ?? []) > 0 || [struck, notes, stored].some((list) => list?.length);

export const gamesOf = (puzzle) => Thing.all("game").filter(({ now }) => isSamePuzzle(now, puzzle));

/** A game of this puzzle, unless the record has entries that it has never held. */
export function begunGame(record) {
  const { entries } = wholeGame(record);
  const goesOn = (game) => holds(game.now.entries, entries) || isSame(game.about.start, entries);
  return gamesOf(record).find(goesOn);
}

export const playPuzzle = (record, about = {}) => takenUp(begunGame(record), record, about);

/** Like `playPuzzle`, but a saved position is taken up just as it is. */
export function openGame(record, about = {}) {
  if (!hasProgress(record)) return playPuzzle(record, about);
  const isThere = (game) => isSame(wholeGame(game.now), wholeGame(record));
  return takenUp(gamesOf(record).find(isThere), record, about);
}

export const clockKey = (game) => `clock.${game.id}`;

export function forgetGame(game) {
  game.forget();
  erase(clockKey(game));
}

function takenUp(begun, record, about) {
  const now = wholeGame(record);
  const game = begun ?? new Thing("game", newId(), { now, about: { start: now.entries } });
  if (record.title) game.change({ title: record.title });
  const known = Object.entries(about).filter(([, value]) => value !== undefined);
  game.keep({ review: Boolean(record.review), ...Object.fromEntries(known) });
  const holdsWork = (each) => each.wasChanged || hasProgress(each.now);
  Thing.surplus("game", holdsWork).forEach(forgetGame);
  return game;
}

function holds(entries, fewer) {
  return fewer.every((line, row) =>
    line.every((digit, col) => !digit || digit === entries[row][col]),
  );
}
