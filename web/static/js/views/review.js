// Stepping through a digitized collection's doubtful readings, and saving corrections into it.

import { button, card, checkbox, iconButton, message } from "../controls.js";
import { complain, notify, whileBusy } from "../dialogs.js";
import { fill, html } from "../dom.js";
import { draftOf } from "../editor/drafts.js";
import { Editor } from "../editor/editor.js";
import { counted } from "../grids.js";
import { playPuzzle } from "../keep/games.js";
import { Kept } from "../keep/kept.js";
import { Undoable } from "../keep/undoable.js";
import { go } from "../router.js";
import { ask, setup } from "../server.js";
import { reviewAdvice, unreadNotice } from "./photo.js";

/** The draft of the reading under review, with its `id`. */
const reviewed = new Undoable("reviewed");
/** By id, the drafts that were changed and then left without saving. */
const unsaved = new Kept("unsaved", {});

export function reviewView() {
  const editor = new Editor(reviewed, { resizable: true, onPhoto: true });
  /** All `entries`, the `queue` of ids to step through, and the `entry` on show. */
  let [entries, queue, entry, listsAll] = [[], [], null, false];
  const element = html("div", { class: "review" });
  const [place, advice] = [html("div", { class: "place", "aria-live": "polite" }), html("div")];
  const previous = iconButton("back", "Previous reading", () => step(-1));
  const next = iconButton("forward", "Next reading", () => step(1));
  const listAll = checkbox("All", listsAll, (value) => {
    listsAll = value;
    load();
  });
  listAll.title = "Step through the sound readings too";
  const bar = html("div", { class: "card review-bar" }, previous, next, place, listAll);
  const play = (record) => {
    playPuzzle(record);
    go("play");
  };
  editor.layOut(
    editor.action("check", "Save and go on", save, { class: "primary" }),
    [button("trash", "Not a puzzle", () => save(null)), editor.action("play", "Play", play)],
    advice,
  );
  const view = editor.asView();

  async function load() {
    const answer = await ask("page/collection").catch(complain);
    if (!answer) return;
    entries = answer.entries;
    queue = entries.filter((each) => listsAll || each.doubtful).map((each) => each.id);
    await open(queue.includes(reviewed.now?.id) ? reviewed.now.id : queue[0]);
  }

  async function open(id) {
    if (reviewed.now && reviewed.canUndo && reviewed.now.id !== id) {
      unsaved.update({ [reviewed.now.id]: reviewed.now });
    }
    const opened = id && (await ask(`page/collection/${id}`).catch(complain));
    if (id && !opened) return;
    entry = opened;
    const left = entries.filter((each) => each.doubtful).length;
    const index = queue.indexOf(id);
    previous.setAttribute("aria-disabled", String(index <= 0));
    next.setAttribute("aria-disabled", String(index >= queue.length - 1));
    if (!entry) {
      const words = html(
        "p",
        {},
        `All ${counted(entries.length, "reading")} are sound or corrected.`,
      );
      fill(place, html("strong", {}, "The collection"));
      return showBelowBar(card(null, message("good", "Nothing is left to review", words)));
    }
    const { record } = entry;
    const source = [
      record.source?.file?.split(/[\\/]/).at(-1),
      record.source?.page && `page ${record.source.page}`,
    ];
    const state = entry.dismissed ? "marked as not a puzzle" : record.corrected && "saved";
    fill(
      place,
      html(
        "strong",
        {},
        `${index + 1} of ${queue.length}`,
        state && ` (${state})`,
        ` · ${left} in doubt`,
      ),
      html("small", {}, source.filter(Boolean).join(", ")),
    );
    editor.needsReview = record.review;
    fill(advice, record.review && reviewAdvice(record), unreadNotice([record]));
    editor.photo = entry.margin && { crop: `page/collection/${id}/crop`, margin: entry.margin };
    if (reviewed.now?.id !== id) reviewed.start(unsaved.value[id] ?? { ...draftOf(record), id });
    showBelowBar(view.element);
    if (!element.isConnected) return;
    view.render();
    if (document.activeElement.matches("main, body")) view.focus();
  }

  function showBelowBar(content) {
    if (!element.firstChild) fill(element, bar, content);
    else if (element.lastChild !== content) element.lastChild.replaceWith(content);
  }

  function step(by) {
    const id = queue[queue.indexOf(entry?.id) + by];
    if (id) open(id);
  }

  async function save(record) {
    const { id } = entry;
    const route = `page/collection/${id}${record ? "" : "/dismiss"}`;
    const answer = await whileBusy("Saving…", (signal) => ask(route, record ?? {}, {}, signal));
    if (!answer) return;
    entries = answer.entries;
    unsaved.update({ [id]: undefined });
    reviewed.start({ ...reviewed.now, id: null }); // No longer the draft of any reading.
    notify("Saved into the collection.");
    const index = queue.indexOf(id);
    const doubtful = new Set(entries.filter((each) => each.doubtful).map((each) => each.id));
    const others = [...queue.slice(index + 1), ...queue.slice(0, index)];
    await open(listsAll ? (queue[index + 1] ?? id) : others.find((each) => doubtful.has(each)));
  }

  const steps = { PageUp: -1, PageDown: 1 };
  const onKey = (event) => {
    if (!entry) return false;
    if (!steps[event.key]) return view.onKey(event);
    step(steps[event.key]);
    return true;
  };
  return { element, onKey, render: load, isReady: () => setup.hasCollection };
}
