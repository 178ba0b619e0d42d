// The last picture or book and what was read in it. The server keeps neither, so the browser does.

import { complain } from "../dialogs.js";

const STORE = "upload";
const VERSION = 1;

const opening = indexedDB.open("puzzlelens", VERSION);
opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
const database = await settled(opening);

const reading = database.transaction(STORE).objectStore(STORE);
const [file, found] = await Promise.all(["file", "found"].map((key) => settled(reading.get(key))));

/** `found` is `{id, name, records, next}`; the file is apart so that it is written only once. */
export const upload = { file, found };

export async function keepUpload(changes) {
  Object.assign(upload, changes);
  const transaction = database.transaction(STORE, "readwrite");
  for (const [key, value] of Object.entries(changes))
    transaction.objectStore(STORE).put(value, key);
  await new Promise((resolve) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => {
      resolve(
        complain(new Error("The browser could not keep the file, so a reload will lose it.")),
      );
    };
  });
}

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
