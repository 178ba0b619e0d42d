// Browsing a served collection. Its filters and page are in the address, so Back returns to them.

import { button, card, failure, iconButton, message } from "../controls.js";
import { fill, html, refill } from "../dom.js";
import { counted } from "../grids.js";
import { ofTab } from "../keep/storage.js";
import { bookDialog } from "../library/book.js";
import { filterControls } from "../library/filters.js";
import { itemTile } from "../library/items.js";
import { Selection } from "../library/selection.js";
import { ask } from "../server.js";
import { visit } from "../visit.js";

const PAGE = 48; // Items.

export async function libraryView(address = "") {
  let query = Object.fromEntries(new URLSearchParams(address));
  let [shelf, asking] = [await ask("page/library", undefined, { limit: 0 }), null];
  const [selection, stay] = [new Selection(), visit()];
  const tally = html("p", { "aria-live": "polite" });
  const results = html("div", { class: "rows results" });
  const bar = html("div", { class: "card chosen-bar" });
  const filters = filterControls(query, shelf.counts, (changes) =>
    show({ offset: "", ...changes }),
  );

  async function show(changes) {
    query = Object.fromEntries(Object.entries({ ...query, ...changes }).filter(([, is]) => is));
    const id = `${new URLSearchParams(query)}`;
    if (stay.aborted) return;
    history.replaceState(null, "", `#library/${id}`);
    ofTab.set("library", [id]);
    asking?.abort();
    const { signal } = (asking = new AbortController());
    results.setAttribute("aria-busy", "true");
    try {
      shelf = await ask("page/library", undefined, { ...query, limit: PAGE }, signal);
      // A correction may have emptied the last page.
      if (shelf.offset && !shelf.items.length) return show({ offset: "" });
      showShelf();
    } catch (error) {
      if (signal.aborted) return;
      shelf = { ...shelf, total: 0, items: [] };
      fill(tally);
      fill(
        results,
        card(
          null,
          failure("These cannot be listed", error, () => show({})),
        ),
      );
    }
    results.setAttribute("aria-busy", "false");
    showBar();
  }

  function showShelf() {
    const { items, total, offset } = shelf;
    const all = query.show === "answers" ? counted(total, "answer grid") : counted(total, "puzzle");
    fill(tally, total > PAGE ? `${offset + 1}–${offset + items.length} of ${all}` : all);
    const tiles = items.map((item) => itemTile(item, selection));
    const none = message(
      "plain",
      "Nothing matches",
      button("close", "Clear filters", filters.clear),
    );
    refill(results, total ? [html("div", { class: "tiles" }, tiles), pager()] : card(null, none));
  }

  function pager() {
    const [page, count] = [Math.floor(shelf.offset / PAGE), Math.ceil(shelf.total / PAGE)];
    const turn = (to) => show({ offset: to * PAGE }).then(() => scrollTo(0, 0));
    const step = (iconName, label, to) =>
      iconButton(iconName, label, () => turn(to), {
        "data-key": label,
        "aria-disabled": String(to < 0 || to >= count),
      });
    const onchange = ({ target }) => target.reportValidity() && turn(target.valueAsNumber - 1);
    const limits = { min: 1, max: count, required: true, "aria-label": "Page", "data-key": "page" };
    const parts = [
      step("back", "Previous page", page - 1),
      html("input", { type: "number", value: page + 1, onchange, ...limits }),
      `of ${count}`,
      step("forward", "Next page", page + 1),
    ];
    return count > 1 && html("div", { class: "choices pager" }, parts);
  }

  function showBar() {
    const { ids } = selection;
    const here = shelf.items.filter(({ role }) => role === "puzzle").map(({ id }) => id);
    const action = (label, act, more) => button(null, label, act, { "data-key": label, ...more });
    const wanted = ids.length ? `${ids.length} selected` : `all ${shelf.total}`;
    for (const box of results.querySelectorAll("[data-id]")) {
      box.checked = ids.includes(box.dataset.id);
    }
    // What is to be reviewed is no book's.
    const isForBooks = here.length > 0 && !query.show;
    bar.hidden = !isForBooks && !ids.length;
    refill(
      bar,
      isForBooks && action("Select page", () => selection.set(here, true)),
      ids.length > 0 && action("Clear", () => selection.set(ids, false)),
      !ids.length && selection.thing.canUndo && action("Undo", () => selection.thing.undo()),
      button("print", `Book of ${wanted}`, () => bookDialog(selection, query), {
        class: "primary",
        "data-key": "book",
      }),
    );
  }

  selection.thing.watch(showBar);
  const head = html("div", { class: "library-head" }, html("h1", {}, "Library"), tally);
  const element = html("div", { class: "library" }, head, filters.element, results, bar);
  return { element, ids: [address], render: () => show({}) };
}
