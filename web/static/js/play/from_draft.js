// From a draft to a game of it.

import { choiceDialog, notify } from "../dialogs.js";
import { DIGITS, recordOf } from "../editor/drafts.js";
import { counted, isSame, makeGrid, sizeOf, withValue } from "../grids.js";
import { begunGame, hasProgress, playPuzzle } from "../keep/games.js";
import { Thing } from "../keep/things.js";
import { go } from "../router.js";

/**
 * `about` is for the game. The draft remembers it, so that after a correction the player can take
 * their digits along. Handwriting that is still in doubt stays behind.
 */
export function playDraft(draft, { review, ...about }) {
  const { entries, doubts } = draft.now;
  const unsure = doubts
    .filter(({ what, cell }) => DIGITS.includes(what) && entries[cell[0]][cell[1]])
    .map(({ cell }) => cell);
  const sure = unsure.reduce((grid, cell) => withValue(grid, cell, 0), entries);
  const record = { ...recordOf(draft.now), entries: sure, review };
  const earlier = Thing.find("game", draft.about.game);
  const play = (moves) => {
    const game = playPuzzle(record, about);
    if (moves) game.change(moves);
    draft.keep({ game: game.id });
    go(`play/${game.id}`);
    if (unsure.length) notify(`Left out ${counted(unsure.length, "unclear written digit")}.`);
  };
  const fits = earlier && isSame(sizeOf(earlier.now), sizeOf(record));
  if (!fits || !hasProgress(earlier.now) || begunGame(record)) return play();
  choiceDialog("Go on with your digits?", "You were playing this before it was changed.", [
    ["Start afresh", () => play()],
    ["Keep my digits", () => play(carried(earlier, record))],
  ]);
}

/** The player's own moves, but for those in cells that are now given. */
function carried({ now, about }, record) {
  const position = ({ entries, struck, notes }) => {
    const entry = (row, col) => {
      const isFromPaper = about.photo && entries[row][col] === about.start?.[row][col];
      return record.givens[row][col] ? 0 : (isFromPaper ? record.entries : entries)[row][col];
    };
    return { entries: makeGrid(...sizeOf(record), entry), struck, notes };
  };
  return { ...position(now), stored: now.stored.map(position) };
}
