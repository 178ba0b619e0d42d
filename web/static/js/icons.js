// Line icons, each one path in a square of 24.

import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18";
const SQUARE = "M4 4h16v16H4z";
const PATHS = {
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1",
  back: "m14 6-6 6 6 6",
  black: `${SQUARE}M4 12l8-8M4 20 20 4M12 20l8-8`,
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  cage: "M4 7V4h3M10.5 4h3M17 4h3v3M20 10.5v3M20 17v3h-3M13.5 20h-3M7 20H4v-3M4 13.5v-3",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.8a3.3 3.3 0 1 0 0 6.6 3.3 3.3 0 0 0 0-6.6",
  check: "m5 12.5 5 5L19 7",
  clock: `${RING}M12 7v5l3 2`,
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  corners: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  digit: `${SQUARE}M10 10l2.5-2v8`,
  down: "m6 10 6 6 6-6",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  file: "M3 19V5h6l2 3h10v11z",
  forward: "m10 6 6 6-6 6",
  grid: `${SQUARE}M4 12h16M12 4v16`,
  home: "m3 11 9-7 9 7M6 9v11h12V9",
  image: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9v.1",
  lamp: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  lines: "M4 4v8h8v8h8M12 4v.1M20 4v.1M20 12v.1M4 20v.1",
  minus: "M5 12h14",
  options: `${SQUARE}M8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1`,
  pencil: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  play: "M7 4v16l13-8z",
  plus: "M5 12h14M12 5v14",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  query: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.6 2.2c-.8.5-1.1 1-1.1 1.8M12 16.8v.1`,
  redo: "m15 4 5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
  reload: "M12 14V3M8 7l4-4 4 4M4 13v7h16v-7",
  reset: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  share: "M14 4h6v6M20 4l-9 9M10 5H4v15h15v-6",
  shelf: "M3 20h18M5 20V5h4v15M9 8h4v12M14.5 8.5l3.5-1L21 19",
  sign: "M17 6 7 12l10 6",
  store: "M12 3v11M8 10l4 4 4-4M4 13v7h16v-7",
  strike: `${RING}M18 6 6 18`,
  sum: `${SQUARE}l16 16M15 8h1.5M7.5 16H9`,
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  turn: "M5 5h15l-3-3M20 5l-3 3M5 5v15l-3-3M5 20l3-3",
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  up: "m6 14 6-6 6 6",
};

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
