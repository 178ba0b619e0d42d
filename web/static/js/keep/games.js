// The game in play, and those that it pushed aside.

import { entriesOf, isSame, isSamePuzzle, puzzleOf } from "../grids.js";
import { Kept } from "./kept.js";
import { Undoable } from "./undoable.js";

const MOST_EARLIER = 11;

/** A saved game's record, with every key present, and the `photo` that it came from. */
export const game = new Undoable("game");
export const earlierGames = new Kept("earlier", []);

/** Takes up the record's position. The game in play goes among the earlier ones. */
export function openGame(record) {
  const position = (each) => ({
    entries: entriesOf({ ...record, entries: each.entries }),
    struck: each.struck ?? [],
  });
  const stored = (record.stored ?? []).map(position);
  const opened = { ...puzzleOf(record), ...position(record), stored, photo: record.photo };
  const others = [game.now, ...earlierGames.value].filter(
    (each) => each && !isSame(savedRecord(each), savedRecord(opened)),
  );
  earlierGames.set(others.slice(0, MOST_EARLIER));
  game.start(opened);
}

/** Like `openGame`, but a game of this very puzzle goes on where it was. */
export function playPuzzle(record) {
  const begun = [game.now, ...earlierGames.value].find(
    (each) => each && isSamePuzzle(each, record) && holds(each.entries, entriesOf(record)),
  );
  const naming = { title: record.title || undefined, photo: record.photo ?? begun?.photo };
  if (!begun) return openGame(record);
  if (begun !== game.now) openGame(begun);
  game.update({ now: { ...game.now, ...naming } });
}

export const positionRecord = (each) => ({
  ...puzzleOf(each),
  entries: each.entries,
  struck: each.struck,
});

export const savedRecord = (each) => ({ ...positionRecord(each), stored: each.stored });

function holds(entries, fewer) {
  return fewer.every((line, row) =>
    line.every((digit, col) => !digit || digit === entries[row][col]),
  );
}
