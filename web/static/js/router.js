// Which view is shown. Its name is in the address, so that Back and a reload work.

import { fill, html } from "./dom.js";
import { icon } from "./icons.js";

const FIRST = "start";
let routes = {};
let current = null;

/**
 * `table` gives each name its `view`, its `title` and, for a tab, its `icon`. A view has an
 * `element` and `render`, and may have `isReady`, `focus` and `onKey`.
 */
export function startRouter(table) {
  routes = table;
  addEventListener("popstate", show);
  addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("input, select, textarea, dialog");
    const presses =
      ["Enter", " "].includes(event.key) && event.target.closest("button, a, summary");
    if (!isTyping && !presses && current.onKey?.(event)) event.preventDefault();
  });
  show();
}

/** The view finds `state` in `history.state`. */
export function go(name, state = null) {
  history[location.hash === `#${name}` ? "replaceState" : "pushState"](state, "", `#${name}`);
  show();
}

const isReady = (name) => Object.hasOwn(routes, name) && (routes[name].view.isReady?.() ?? true);

function show() {
  const wanted = location.hash.slice(1);
  const name = isReady(wanted) ? wanted : FIRST;
  const { view, title, tab = name } = routes[name];
  const link = ([each, route]) =>
    html(
      "a",
      { href: `#${each}`, "aria-current": each === tab && "page" },
      icon(route.icon),
      route.title,
    );
  const tabs = Object.entries(routes).filter(([each, route]) => route.icon && isReady(each));
  fill(document.querySelector("nav"), tabs.map(link));
  document.title = name === FIRST ? "PuzzleLens" : `${title} – PuzzleLens`;
  const main = document.querySelector("main");
  current = view;
  fill(main, view.element);
  view.render();
  scrollTo(0, 0);
  if (view.focus) view.focus();
  else main.focus({ preventScroll: true });
}
