// The drafts of a served collection's readings, each under its reading's id. `about` has the `base`
// draft that the collection holds, and the server's `version` of that.

import { draftOf } from "../editor/drafts.js";
import { isSame } from "../grids.js";
import { Thing } from "./things.js";

const differs = (draft, base) => Object.keys(base).some((key) => !isSame(draft[key], base[key]));

export const hasEdits = ({ now, about }) => !about.base || differs(now, about.base);

/** Whether the collection has moved on from the version that the draft's edits were made to. */
export const isStale = (draft, entry) => draft.about.version !== entry.version;

export const editedIds = () =>
  new Set(
    Thing.all("review")
      .filter(hasEdits)
      .map(({ id }) => id),
  );

/** `entry` is the server's. */
export function reviewDraft(entry) {
  const kept = Thing.find("review", entry.id);
  const isUntouched = !entry.dismissed && !entry.record.corrected;
  // Release 0.1 kept no version, but a reading that nobody has corrected is still at its first.
  if (kept && !kept.about.version && isUntouched) kept.keep(originOf(entry));
  if (kept && isStale(kept, entry) && !hasEdits(kept)) kept.forget();
  return new Thing("review", entry.id, { now: draftOf(entry.record), about: originOf(entry) });
}

/** The edits may now replace this version. */
export const keepEdits = (draft, entry) => draft.keep(originOf(entry));

/** Undo brings them back. */
export const dropEdits = (draft, entry) => keepEdits(draft, entry).change(draftOf(entry.record));

/** What another tab has changed while `sent` was being saved stays, as edits of the new version. */
export function markSaved(draft, sent, version) {
  draft.keep({ base: { ...sent, doubts: [] }, version }).change({ doubts: [] }, true);
  for (const idle of Thing.surplus("review", hasEdits)) idle.forget();
}

const originOf = ({ record, version }) => ({ base: draftOf(record), version });
