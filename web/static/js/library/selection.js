// The puzzles that are ticked for a book. They stay so under any filter, and in every tab.

import { Thing } from "../keep/things.js";

export class Selection {
  /** Its `about` has the `design` of the last book. */
  thing = new Thing("selection", "library", { now: { ids: [] } });

  get ids() {
    return this.thing.now.ids;
  }

  set(ids, areSelected) {
    const named = new Set(ids);
    const others = this.ids.filter((id) => !named.has(id));
    this.thing.change({ ids: areSelected ? [...others, ...named] : others });
  }
}
