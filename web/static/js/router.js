// Which view is shown, and of which thing. Both are in the address, so Back and a reload work.

import { card, failure } from "./controls.js";
import { clearNotices, complain } from "./dialogs.js";
import { fill, html } from "./dom.js";
import { icon } from "./icons.js";
import { ofTab } from "./keep/storage.js";
import { beginVisit } from "./visit.js";

const FIRST = "start";
let routes = {};
let current = null;

/**
 * `table` gives each name its `title`, for a tab its `icon`, and `open(...ids)`, which makes the
 * view afresh, so that nothing is left over from another puzzle. It gives none for what is gone.
 * If a route has `latest()`, its bare name stands for what this tab last showed there, or else for
 * those ids. A view has an `element`, and may have `render`, `focus`, `onKey` and its own `ids`.
 */
export function startRouter(table) {
  routes = table;
  addEventListener("popstate", () => go(location.hash.slice(1)));
  addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("input, select, textarea, dialog");
    const presses =
      ["Enter", " "].includes(event.key) && event.target.closest("button, a, summary");
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld || (!isTyping && !presses && current?.onKey?.(event))) event.preventDefault();
  });
  return refresh();
}

export function go(address) {
  if (location.hash.slice(1) !== address) history.pushState(null, "", `#${address}`);
  clearNotices();
  return refresh();
}

/** Makes the view of the address again. */
export async function refresh() {
  const stay = beginVisit();
  const main = document.querySelector("main");
  const [wanted, ...ids] = location.hash.slice(1).split("/");
  let name = Object.hasOwn(routes, wanted) ? wanted : FIRST;
  // No move may land on the view that is being left.
  [current, main.inert] = [null, true];
  let view = await opened(name, ids).catch(failed);
  if (stay.aborted) return;
  if (!view) {
    if (ids.length) complain(new Error("That is not kept in this browser."));
    view = routes[(name = FIRST)].open();
  }
  if (view.ids) {
    history.replaceState(null, "", `#${[name, ...view.ids].join("/")}`);
    ofTab.set(name, view.ids);
  }
  showTabs(routes[name].tab ?? name);
  document.title = name === FIRST ? "PuzzleLens" : `${routes[name].title} – PuzzleLens`;
  [current, main.inert] = [view, false];
  fill(main, view.element);
  view.render?.();
  scrollTo(0, 0);
  if (view.focus) view.focus();
  else main.focus({ preventScroll: true });
}

async function opened(name, ids) {
  const { open, latest } = routes[name];
  if (ids.length || !latest) return open(...ids);
  const ofIds = (each) => each && open(...each);
  return (await ofIds(ofTab.get(name))) ?? ofIds(latest());
}

const failed = (error) => ({
  element: card(null, failure("This could not be shown", error, refresh)),
});

function showTabs(shown) {
  const link = ([name, route]) =>
    html(
      "a",
      { href: `#${name}`, "aria-current": name === shown && "page" },
      icon(route.icon),
      route.title,
    );
  const isOffered = ([, route]) => route.icon && (!route.latest || route.latest());
  fill(document.querySelector("nav"), Object.entries(routes).filter(isOffered).map(link));
}
