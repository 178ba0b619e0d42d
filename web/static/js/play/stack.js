// The stored positions, newest on top.

import { thumbnail } from "../board/drawing.js";
import { button, card, iconButton } from "../controls.js";
import { html, refill } from "../dom.js";
import { countDigits, counted } from "../grids.js";
import { dropPosition, reloadPosition, storePosition } from "./moves.js";

export function stackCard(game) {
  const move =
    (change, ...values) =>
    () =>
      game.change(change(game.now, ...values));
  const reload = button("reload", "Reload", move(reloadPosition), { title: "Reload (R)" });
  const store = button("store", "Store", move(storePosition), { title: "Store (S)" });
  const empty = html("p", { class: "aside" }, "Store the position before you try a digit.");
  const list = html("ol", { class: "stack", reversed: true, "aria-label": "Stored positions" });
  // A position's picture never changes, and a deep stack has many.
  const pictures = new WeakMap();

  const item = (position, index) => {
    if (!pictures.has(position)) pictures.set(position, thumbnail({ ...game.now, ...position }));
    const entries = counted(countDigits(position.entries), "entry", "entries");
    const words = html(
      "span",
      {},
      html("strong", {}, `Position ${index + 1}`),
      html("small", {}, `${entries}, ${position.struck.length} struck`),
    );
    const attributes = { onclick: move(reloadPosition, index), "data-key": `reload ${index}` };
    return html(
      "li",
      {},
      html(
        "button",
        { type: "button", class: "quiet", ...attributes },
        pictures.get(position),
        words,
      ),
      iconButton("close", `Forget position ${index + 1}`, move(dropPosition, index), {
        class: "square quiet",
        "data-key": `forget ${index}`,
      }),
    );
  };
  let shown = null;
  const update = () => {
    if (game.now.stored === shown) return;
    shown = game.now.stored;
    reload.setAttribute("aria-disabled", String(!shown.length));
    empty.hidden = shown.length > 0;
    refill(list, shown.map(item).reverse());
  };
  game.watch(update);
  update();
  return card("Trial and error", html("div", { class: "actions" }, store, reload), empty, list);
}
