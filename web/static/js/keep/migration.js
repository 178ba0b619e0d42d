// Takes over what release 0.1 kept: one game with a few earlier ones, one drawing, one upload.
// The old values stay where they are. The ids are fixed, so doing this twice does no harm.

import { bulkUnder, hasRefusedBulk } from "./bulk.js";
import { wholeGame } from "./games.js";
import { hasRefused, read, unlessBlocked, write } from "./storage.js";
import { Thing } from "./things.js";
import { Upload } from "./uploads.js";

const DONE = "migrated";

const old = (name) => unlessBlocked(() => JSON.parse(localStorage.getItem(`puzzlelens.1.${name}`)));

export async function migrate() {
  if (read(DONE)) return;
  const put = (sort, id, value, age = 0) => {
    if (value?.now && !Thing.find(sort, id)) new Thing(sort, id, value).keep({}, Date.now() - age);
  };

  const games = [old("game"), ...(old("earlier") ?? []).map((now) => ({ now }))];
  for (const [index, game] of games.entries()) {
    if (game?.now) put("game", `old${index}`, gameFrom(game), 1000 * index);
  }
  put("drawing", "old", old("drawn"));
  put("sheets", "list", { now: old("sheets") });
  const reviewed = old("reviewed");
  if (reviewed?.now?.id && reviewed.past.length) put("review", reviewed.now.id, reviewed);
  for (const [id, now] of Object.entries(old("unsaved") ?? {})) put("review", id, { now });

  await migrateUpload();
  if (!hasRefused() && !hasRefusedBulk()) write(DONE, "1");
}

function gameFrom({ now, past = [], future = [] }) {
  const step = (changes) =>
    changes.stored ? { ...changes, stored: wholeGame({ ...now, ...changes }).stored } : changes;
  const photo = now.photo && { ...now.photo, id: `${now.photo.id}` };
  const about = { photo, shows: old("shows") ?? undefined };
  return { now: wholeGame(now), about, past: past.map(step), future: future.map(step) };
}

async function migrateUpload() {
  const [[file], [found]] = await Promise.all(["file", "found"].map(bulkUnder));
  if (!file || !found) return;
  const { id, name, records, next, missed } = found;
  if (new Upload(`${id}`).isKept) return;
  const about = { name, next, missed, isPicture: Boolean(missed ?? records[0]?.mesh) };
  const upload = await Upload.create(file, records, about, `${id}`, Object.keys(records));
  const checked = old("checked");
  for (const [key, { draft }] of Object.entries(records)) {
    const isChecked = checked?.now?.id === id && `${checked.now.index}` === key;
    const value = isChecked ? checked : { now: draft };
    if (value.now) upload.reading(key, { ...value, now: { ...value.now, record: key } }).keep();
    if (isChecked) upload.keep({ seen: key });
  }
}
