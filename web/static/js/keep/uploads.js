// A picture, book or file of puzzles, with what was read in it. The server keeps neither.
//
// An upload's `about` has its `name`, the `keys` of its readings, the `next` page to read, and why
// a grid was `missed`. Its `now` lists the keys that were `removed`. Each reading is a thing of its
// own: a draft that names the `record` which it lies on. That is the one of its own key, until it
// is read again. The corners that are marked for one are a thing too: an outline.

import { draftOf, needsReview, recordOf } from "../editor/drafts.js";
import { puzzleOf } from "../grids.js";
import { bulkUnder, eraseBulk, keepBulk } from "./bulk.js";
import { erase, keysUnder } from "./storage.js";
import { Thing, newId } from "./things.js";

export class Upload extends Thing {
  /** By key, the records as they were read. */
  records = new Map();

  constructor(id) {
    super("upload", id, { now: { removed: [] }, about: { keys: [] } });
  }

  /** With its `file` and `records`; nothing if the browser no longer has it. */
  static async open(id) {
    const upload = new Upload(id);
    const [[file], records] = await Promise.all([`${id}/file`, `${id}/record/`].map(bulkUnder));
    upload.file = file;
    upload.records = new Map(records);
    return file && upload.isKept ? upload : undefined;
  }

  static async create(file, records, about, id = newId(), keys = records.map(newId)) {
    const upload = Object.assign(new Upload(id), { file });
    await keepBulk({ [`${id}/file`]: file });
    await upload.store(records, keys);
    upload.list(keys, { name: file.name, ...about });
    const played = new Set(Thing.all("game").map((game) => game.about.photo?.id));
    const holdsWork = (each) => each.wasChanged || played.has(each.id) || partsOf(each).length > 0;
    for (const idle of Thing.surplus("upload", holdsWork)) new Upload(idle.id).forget();
    return upload;
  }

  /** Of the readings that are on its list. */
  get keys() {
    return this.about.keys.filter((key) => !this.now.removed.includes(key));
  }

  /** Returns their keys. */
  async store(records, keys = records.map(newId)) {
    const pairs = records.map((record, index) => [keys[index], record]);
    await keepBulk(Object.fromEntries(pairs.map((pair) => [`${this.id}/record/${pair[0]}`, pair])));
    for (const pair of pairs) this.records.set(...pair);
    return keys;
  }

  /** Adds stored records to its list, after whatever another tab has added. */
  list(keys, about = {}) {
    const { keys: listed, cover } = this.keep().about;
    const first = keys.length > 0 ? puzzleOf(this.records.get(keys[0])) : undefined;
    this.keep({ ...about, keys: [...new Set([...listed, ...keys])], cover: cover ?? first });
  }

  remove(key) {
    this.keep().change({ removed: [...this.now.removed, key] });
  }

  /** The draft of one reading, which is kept once it is changed. */
  reading(key, blank = { now: { ...draftOf(this.records.get(key)), record: key } }) {
    return new Thing("reading", `${this.id}-${key}`, blank);
  }

  /** The corners and settings for one reading or, with no key, for a grid that was missed. */
  outline(key, now) {
    return new Thing("outline", `${this.id}-${key ?? ""}`, { now });
  }

  /** The record that a reading lies on. */
  recordOf(key, draft = this.reading(key).now) {
    return this.records.get(draft.record) ?? this.records.get(key);
  }

  /** That record, with the corrections that have been made to it. */
  corrected(key) {
    const draft = this.reading(key).now;
    const record = this.recordOf(key, draft);
    const review = needsReview(record, draft);
    return { ...record, ...recordOf(draft), doubts: draft.doubts, review };
  }

  /** For a download, such that no two of its puzzles share one. */
  stem(key) {
    const { name, keys, next } = this.about;
    const number = key && (keys.length > 1 || next) ? `-${keys.indexOf(key) + 1}` : "";
    return name.replace(/\.[^.]*$/, "") + number;
  }

  /** Of the view that suits what it holds. */
  get address() {
    const { keys, next, isPicture } = this.about;
    if (!keys.length) return `corners/${this.id}`;
    const isAlone = keys.length === 1 && this.keys.length === 1 && !next && isPicture;
    return isAlone ? `photo/${this.id}/${keys[0]}` : `pick/${this.id}`;
  }

  forget() {
    super.forget();
    partsOf(this).forEach(erase);
    eraseBulk(`${this.id}/`);
  }
}

const partsOf = ({ id }) =>
  ["reading", "outline"].flatMap((sort) => keysUnder(`thing.${sort}.${id}-`));

export const allUploads = () => Thing.all("upload").map(({ id }) => new Upload(id));

/** The ids of the reading that was last looked at, in any tab. */
export function latestReading() {
  const upload = allUploads().find(({ keys, about }) => keys.includes(about.seen));
  return upload && [upload.id, upload.about.seen];
}
