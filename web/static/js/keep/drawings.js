// Drawings. Each one's `now` is a draft, and `about` may name the `game` that it is an edit of,
// with that one's `origin` and call for `review`.

import { draftOf } from "../editor/drafts.js";
import { isSame } from "../grids.js";
import { Thing, newId } from "./things.js";

/** The drawing of this record: one that is kept already, or else a new one. */
export function drawingOf(record, about = {}) {
  const now = draftOf(record);
  const drawing =
    Thing.all("drawing").find((each) => isSame(each.now, now)) ??
    new Thing("drawing", newId(), { now });
  drawing.keep(about);
  for (const idle of Thing.surplus("drawing")) idle.forget();
  return drawing;
}
