// From a file to the view that suits what it holds.

import { sentence } from "./controls.js";
import { complain, whileBusy } from "./dialogs.js";
import { drawingOf } from "./keep/drawings.js";
import { hasProgress, openGame } from "./keep/games.js";
import { Upload } from "./keep/uploads.js";
import { go } from "./router.js";
import { ask, send, setup } from "./server.js";

export const openText = (text) => openFile(new File([text], "pasted text"));

export async function openSample() {
  const response = await send("sample.jpg").catch(complain);
  if (response) openFile(new File([await response.blob()], "sample.jpg"));
}

export async function openFile(file) {
  const opened = await whileBusy(`Reading ${file.name}…`, async (signal) => {
    const { records, next, missed, fault } = await readSome(file, 1, signal);
    const [first] = records;
    const isPicture = Boolean(first ? first.mesh : missed);
    if (!first && !missed) return { fault };
    if (!isPicture && records.length === 1 && !next) return { address: typedAddress(first), fault };
    const { address } = await Upload.create(file, records, { next, missed, isPicture });
    // On a phone, what the photo's view says of this is below the fold.
    const unread = records.length === 1 && first.unread && new Error(sentence(first.unread[0]));
    return { address, fault: fault || unread };
  });
  if (opened?.address) go(opened.address);
  if (opened?.fault) complain(opened.fault);
}

/** A puzzle with no solution goes where it can be mended, unless someone was playing it. */
export function typedAddress(record, about = {}) {
  const isBroken = record.status === "none" && !hasProgress(record);
  return isBroken
    ? `draw/${drawingOf(record, { origin: about }).id}`
    : `play/${openGame(record, about).id}`;
}

/**
 * The next puzzles of a file, reading on past pages that have none. `missed` is why the first such
 * page has none, and `fault` anything else that went wrong.
 */
export async function readSome(file, from, signal) {
  if (file.size > setup.largestUpload) {
    throw new Error(
      `${file.name}: the upload is past the limit of ${setup.largestUpload / 1e6} MB`,
    );
  }
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error(`${file.name}: this is a folder, or the browser may not read it`);
  }
  let [next, grids, errors] = [from, [], []];
  const puzzles = () => grids.filter((record) => record.role === "puzzle" || !record.mesh);
  while (next && !puzzles().length) {
    const batch = await ask("api/read", file, { name: file.name, from: next }, signal);
    grids.push(...batch.records.filter((record) => !record.error));
    errors.push(...batch.records.filter((record) => record.error));
    next = batch.next;
  }
  const missed = errors.find(({ error }) => error.code === "no-grid")?.error.message;
  const failed = errors.find(({ error }) => error.code !== "no-grid");
  const fault = failed && new Error(`${file.name}: ${failed.error.message}`);
  // A printed answer would spoil its puzzle, so it is shown only where there is nothing else.
  return { records: puzzles().length || from > 1 ? puzzles() : grids, next, missed, fault };
}
