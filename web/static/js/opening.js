// From a file to the view that suits what it holds.

import { complain, whileBusy } from "./dialogs.js";
import { draftOf, needsReview, recordOf } from "./editor/drafts.js";
import { openGame } from "./keep/games.js";
import { Undoable } from "./keep/undoable.js";
import { keepUpload, upload } from "./keep/upload.js";
import { go } from "./router.js";
import { ask, setup } from "./server.js";
import { drawn } from "./views/draw.js";

/** The draft of the reading that is being checked, with its upload's `id` and its `index` there. */
export const checked = new Undoable("checked");

export function checkedRecord() {
  const isCurrent = checked.now && checked.now.id === upload.found?.id;
  return isCurrent ? upload.found.records[checked.now.index] : undefined;
}

export const openText = (text) => openFile(new File([text], "pasted text"));

export async function openFile(file) {
  const batch = await whileBusy(`Reading ${file.name}…`, (signal) => readSome(file, 1, signal));
  if (!batch) return;
  const { records, next, missed } = batch;
  const [first] = records;
  if (first && !first.mesh && records.length === 1 && !next) {
    openTyped(first);
  } else if (first || missed) {
    await keepUpload({ file, found: { id: Date.now(), name: file.name, records, next, missed } });
    if (!first) go("corners");
    else if (records.length > 1 || next) go("pick");
    else await choose(0);
  }
  if (batch.fault) complain(batch.fault);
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

/** What was found, with the corrections that have been made to it. */
export function correctedRecords() {
  return upload.found.records.map((record, index) => {
    const draft = record === checkedRecord() ? checked.now : record.draft;
    if (!draft) return record;
    return { ...record, ...recordOf(draft), review: needsReview(record, draft) };
  });
}

export async function choose(index) {
  const [record, left] = [upload.found.records[index], checkedRecord()];
  if (!record.mesh) return openTyped(record);
  if (left && left !== record) {
    left.draft = checked.now;
    await keepUpload({ found: upload.found });
  }
  if (left !== record)
    checked.start(record.draft ?? { ...draftOf(record), id: upload.found.id, index });
  go("photo");
}

/** A puzzle with no solution goes where it can be mended, unless someone was playing it. */
function openTyped(record) {
  if (record.status === "none" && !(record.entries || record.struck || record.stored)) {
    drawn.change(draftOf(record));
    go("draw");
  } else {
    openGame(record);
    go("play");
  }
}
