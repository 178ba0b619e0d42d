// Files and what was read in them: too large for the storage of things, and never changed.

import { warn } from "../dialogs.js";

const STORE = "upload";
const VERSION = 1;

// A browser that blocks site data has no database, and the page must start all the same.
const database = await opened().catch(() => null);
/** What the browser refused to keep. It lasts until the next reload. */
const refused = new Map();

/** `values` is by key. */
export async function keepBulk(values) {
  const put = (pairs) => written((store) => pairs.map(([key, value]) => store.put(value, key)));
  const pairs = Object.entries(values);
  try {
    // A private tab of Safari keeps no file, but it keeps a file's bytes.
    await put(pairs).catch(async () => put(await Promise.all(pairs.map(asBytes))));
  } catch {
    for (const [key, value] of Object.entries(values)) refused.set(key, value);
    warn("The browser could not keep the file, so a reload will lose it.");
  }
}

export const hasRefusedBulk = () => refused.size > 0;

/** The values whose keys have this start. */
export async function bulkUnder(start) {
  const unkept = [...refused].filter(([key]) => key.startsWith(start)).map(([, value]) => value);
  const kept =
    database &&
    (await settled(database.transaction(STORE).objectStore(STORE).getAll(under(start))));
  return [...(kept ?? []).map(fromBytes), ...unkept];
}

export const eraseBulk = (start) => database && written((store) => store.delete(under(start)));

async function asBytes([key, value]) {
  if (!(value instanceof Blob)) return [key, value];
  return [key, { bytes: await value.arrayBuffer(), name: value.name, type: value.type }];
}

const fromBytes = (value) =>
  value.bytes instanceof ArrayBuffer
    ? new File([value.bytes], value.name, { type: value.type })
    : value;

const under = (start) => IDBKeyRange.bound(start, `${start}\uffff`);

async function opened() {
  const opening = indexedDB.open("puzzlelens", VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return settled(opening);
}

function written(use) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite");
    use(transaction.objectStore(STORE));
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
  });
}

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
