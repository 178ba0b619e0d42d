// Each puzzle's empty grid, as the server draws it: lines, walls, tint and clues.
// Digits play no part in it, so no move waits for the server.

import { complain } from "../dialogs.js";
import { parseMarks } from "../dom.js";
import { cluesOf, makeGrid, sizeOf } from "../grids.js";
import { ask, setup } from "../server.js";

const MOST_KEPT = 2 * setup.mostPrinted;

/** By record, the least lately used first: its `scene`, and the `listeners` that wait for it. */
const known = new Map();
/** A shelf of puzzles is asked for in one request. */
const unasked = [];

/**
 * The scene if it is here. If not, `onarrival` will get it; after a fault, the next call asks again.
 * A scene has its `shapes`, the `digitAt` and `digitHeight` in a cell, and the `side` of its boxes.
 */
export function sceneOf(puzzle, onarrival) {
  const { kind, blocks } = puzzle;
  const record = { kind, givens: makeGrid(...sizeOf(puzzle)), blocks, ...cluesOf(puzzle) };
  const key = JSON.stringify(record);
  const entry = known.get(key) ?? enqueued({ key, record, listeners: new Set() });
  known.delete(key);
  known.set(key, entry);
  if (known.size > MOST_KEPT) known.delete(known.keys().next().value);
  if (!entry.scene) entry.listeners.add(onarrival);
  return entry.scene;
}

function enqueued(entry) {
  if (unasked.push(entry) === 1) queueMicrotask(askAll);
  return entry;
}

function askAll() {
  while (unasked.length) askSome(unasked.splice(0, setup.mostPrinted));
}

async function askSome(entries) {
  const records = entries.map((entry) => entry.record);
  const answer = await ask("page/scenes", records).catch(complain);
  for (const [index, entry] of entries.entries()) {
    if (answer) {
      const { shapes, ...places } = answer.scenes[index];
      entry.scene = { shapes: parseMarks(shapes), ...places };
      for (const listener of entry.listeners) listener(entry.scene);
      entry.listeners.clear();
    } else {
      known.delete(entry.key);
    }
  }
}
