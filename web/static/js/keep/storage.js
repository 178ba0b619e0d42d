// Texts that outlive a reload, and are shared by the page's tabs.

import { visit } from "../visit.js";

// A release that changes what is kept must migrate this version, and write under a new one.
const PREFIX = "puzzlelens.2.";

/** What the browser refused to keep. It lasts until the next reload. */
const refused = new Map();
const ownWrites = new EventTarget();

/** A browser that blocks site data refuses even to be asked. */
export function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const read = (key) =>
  refused.get(key) ?? unlessBlocked(() => localStorage.getItem(PREFIX + key));

/** Returns whether the browser has kept it. If it is full, `makeRoom` may say that it made some. */
export function write(key, text, makeRoom = () => false) {
  const put = () => unlessBlocked(() => localStorage.setItem(PREFIX + key, text) ?? true);
  while (!put()) {
    if (makeRoom()) continue;
    refused.set(key, text);
    return false;
  }
  refused.delete(key);
  return true;
}

export const hasRefused = () => refused.size > 0;

export function erase(key) {
  refused.delete(key);
  unlessBlocked(() => localStorage.removeItem(PREFIX + key));
}

export function keysUnder(start) {
  const kept = (unlessBlocked(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...kept, ...refused.keys()])].filter((key) => key.startsWith(start));
}

/** Tells this tab's watchers. The browser tells those of the others. */
export const announce = (key) => ownWrites.dispatchEvent(new Event(key));

/** Until the view is left. A tab that slept may have missed a change, so waking counts as one. */
export function watch(key, watcher) {
  const options = { signal: visit() };
  ownWrites.addEventListener(key, watcher, options);
  addEventListener("storage", (event) => event.key === PREFIX + key && watcher(), options);
  document.addEventListener("visibilitychange", watcher, options);
}

/** A value of this tab alone. It outlives a reload. */
export const ofTab = {
  get: (key) => unlessBlocked(() => JSON.parse(sessionStorage.getItem(PREFIX + key))),
  set: (key, value) =>
    unlessBlocked(() => sessionStorage.setItem(PREFIX + key, JSON.stringify(value))),
};
