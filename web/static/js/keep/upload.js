// The last picture or book and what was read in it. The server keeps neither, so the browser does.

import { complain } from "../dialogs.js";

const STORE = "upload";
const VERSION = 1;

// A browser that blocks site data has no database, and the page must start all the same.
const database = await opened().catch(() => null);
const [file, found] = await Promise.all(["file", "found"].map((key) => read(key).catch(() => {})));

/** `found` is `{id, name, records, next}`; the file is apart so that it is written only once. */
export const upload = { file, found };

export async function keepUpload(changes) {
  Object.assign(upload, changes);
  await write(changes).catch(() =>
    complain(new Error("The browser could not keep the file, so a reload will lose it.")),
  );
}

async function opened() {
  const opening = indexedDB.open("puzzlelens", VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return settled(opening);
}

async function read(key) {
  return settled(database.transaction(STORE).objectStore(STORE).get(key));
}

function write(changes) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite");
    for (const [key, value] of Object.entries(changes))
      transaction.objectStore(STORE).put(value, key);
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
