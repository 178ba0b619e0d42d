// The library's search and filters: those of `list`, under the same names.

import { button, checkbox, field, select, setPressed } from "../controls.js";
import { fill, html } from "../dom.js";
import { kindChoices } from "../grids.js";
import { setup } from "../server.js";

const TYPING_MILLISECONDS = 200;
const ROOMY = "(width >= 860px)";
const SHOWS = { "": "Puzzles", review: "To review", answers: "Answers" };
const ORDERS = ["number", "title", "kind", "size", "grade", "level", "source", "page", "state"];
const FOLDED = ["only", "grade", "select", "distinct", "sound"];

/** Starts from `query`, and tells `onchange` each key that changes. `clear` empties the filters. */
export function filterControls(query, counts, onchange) {
  const now = { ...query };
  const [element, inUse] = [html("div", { class: "rows filters" }), html("span")];
  const more = html("details", { class: "card", open: matchMedia(ROOMY).matches });

  const change = (changes) => {
    Object.assign(now, changes);
    showState();
    onchange(changes);
  };
  const tabs = Object.entries(SHOWS).map(([show, label]) => {
    const words = [`${label} `, html("small", {}, counts[show || "puzzles"])];
    return [show, button(null, words, () => change({ show }))];
  });
  const showState = () => {
    for (const [show, tab] of tabs) setPressed(tab, show === (now.show ?? ""));
    const count = FOLDED.filter((key) => now[key]).length;
    fill(inUse, count > 0 && html("span", { class: "chip" }, `${count} in use`));
  };

  const searchField = () => {
    let timer = null;
    const oninput = ({ target }) => {
      clearTimeout(timer);
      timer = setTimeout(() => change({ search: target.value }), TYPING_MILLISECONDS);
    };
    const naming = { "aria-label": "Search", placeholder: "Search titles, levels and sources" };
    return html("input", { type: "search", value: now.search, oninput, ...naming });
  };
  const anyOf = (legend, key, choices, tallies) => {
    const listed = () => now[key]?.split(",").filter(Boolean) ?? [];
    const tick = ([name, title]) =>
      checkbox(`${title} (${tallies[name] ?? 0})`, listed().includes(name), (isOn) => {
        const others = listed().filter((each) => each !== name);
        change({ [key]: [...others, ...(isOn ? [name] : [])].join() });
      });
    const offered = choices.filter(([name]) => tallies[name] || listed().includes(name));
    return (
      offered.length > 0 && html("fieldset", {}, html("legend", {}, legend), offered.map(tick))
    );
  };
  const flag = (label, key) =>
    checkbox(label, Boolean(now[key]), (isOn) => change({ [key]: isOn && "true" }));
  const numbers = () => {
    const onchange = ({ target }) => change({ select: target.value });
    const input = html("input", {
      type: "text",
      value: now.select,
      placeholder: "3, 7-9",
      onchange,
    });
    return field("Numbers", input);
  };
  const order = () => {
    const choices = ORDERS.flatMap((key) => [
      [key, key],
      [`-${key}`, `${key}, reversed`],
    ]);
    return select("Order", choices, now.sort, (sort) => change({ sort }));
  };
  const clear = () => {
    change(Object.fromEntries([...FOLDED, "search"].map((key) => [key, ""])));
    build();
  };

  function build() {
    const grades = setup.grades.map((label) => [label, label]);
    const folded = [
      html("div", { class: "fields" }, order(), numbers()),
      anyOf("Kind", "only", kindChoices(Boolean), counts.kinds),
      anyOf("Grade", "grade", grades, counts.grades),
      html("div", {}, flag("Sound only", "sound"), flag("No duplicates", "distinct")),
      button("close", "Clear filters", clear),
    ];
    fill(
      more,
      html("summary", {}, "Filters and order ", inUse),
      html("div", { class: "rows" }, folded),
    );
    const naming = { role: "group", "aria-label": "Show" };
    const buttons = tabs.map(([, tab]) => tab);
    fill(element, html("div", { class: "segments", ...naming }, buttons), searchField(), more);
    showState();
  }

  build();
  return { element, clear };
}
