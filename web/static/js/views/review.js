// Stepping through a digitized collection's doubtful readings, and saving corrections into it.

import { button, card, checkbox, iconButton, message, pause } from "../controls.js";
import { complain, notify, whileBusy } from "../dialogs.js";
import { fill, html } from "../dom.js";
import { readingAdvice } from "../editor/advice.js";
import { needsReview } from "../editor/drafts.js";
import { Editor } from "../editor/editor.js";
import { counted } from "../grids.js";
import {
  dropEdits,
  editedIds,
  hasEdits,
  isStale,
  keepEdits,
  markSaved,
  reviewDraft,
} from "../keep/reviews.js";
import { playDraft } from "../play/from_draft.js";
import { go, refresh } from "../router.js";
import { ask } from "../server.js";

const ALL = "all";
const STEPS = { PageUp: -1, PageDown: 1 };

const addressOf = (id, scope) => ["review", id, id && scope].filter(Boolean).join("/");

/** With no id, the first that waits. A `scope` of "all" steps through the sound readings too. */
export async function reviewView(wanted, scope) {
  const { entries } = await ask("page/collection");
  const edited = editedIds();
  const waits = (each) => scope === ALL || each.doubtful || edited.has(each.id);
  const queue = entries.filter((each) => waits(each) || each.id === wanted).map(({ id }) => id);
  const id = wanted ?? queue[0];
  if (!id) return { element: ending(entries) };
  const entry = await ask(`page/collection/${id}`);
  const [draft, { record }, index] = [reviewDraft(entry), entry, queue.indexOf(id)];

  const step = (by) => queue[index + by] && go(addressOf(queue[index + by], scope));
  const stepper = (iconName, label, by) =>
    iconButton(iconName, label, () => step(by), { "aria-disabled": String(!queue[index + by]) });
  const listAll = checkbox("All", scope === ALL, (all) => go(addressOf(id, all && ALL)));
  listAll.title = "Step through the sound readings too";
  const [place, conflict] = [
    html("div", { class: "place" }),
    html("div", { class: "card conflict" }),
  ];
  const bar = html(
    "div",
    { class: "card review-bar" },
    stepper("back", "Previous reading", -1),
    stepper("forward", "Next reading", 1),
    place,
    listAll,
  );

  const firstVersion = draft.about.version;
  let isSaving = false;
  const editor = new Editor(draft, { resizable: true, onPhoto: true });
  const drop = button("reset", "Drop my edits", () => dropEdits(draft, entry));
  const play = () => playDraft(draft, { review: needsReview(record, draft.now), stem: id });
  editor.needsReview = record.review;
  editor.photo = entry.margin && { crop: `page/collection/${id}/crop`, margin: entry.margin };
  const verdicts = [
    button("trash", "Not a puzzle", () => save(null)),
    editor.action("check", "Save and go on", save, { class: "primary" }),
  ];
  pause(...verdicts); // The last reading's buttons lay in the same place.
  editor.layOut(
    verdicts,
    [drop, record.role === "puzzle" && editor.action("play", "Play", play)],
    readingAdvice(record, record.review),
  );
  editor.onrender = () => {
    // Another tab has saved it.
    if (!isSaving && ![firstVersion, entry.version].includes(draft.about.version)) refresh();
    const isEdited = hasEdits(draft);
    const saved = entry.dismissed ? "marked as not a puzzle" : record.corrected && "saved";
    const state = isEdited ? "not saved" : saved;
    const left = entries.filter((each) => each.doubtful).length;
    fill(
      place,
      html("strong", {}, `${index + 1} of ${queue.length} · ${left} in doubt`),
      html("small", {}, state && html("b", {}, `(${state}) `), sourceText(record)),
    );
    drop.hidden = !isEdited;
    fill(conflict, !isSaving && isStale(draft, entry) && conflictWords(draft, entry));
  };

  async function save(puzzle) {
    const route = `page/collection/${id}${puzzle ? "" : "/dismiss"}`;
    // A draft with no version is of none that the server has.
    const [sent, { version = "unknown" }] = [draft.now, draft.about];
    const task = async () => {
      const answer = await ask(route, puzzle ?? {}, { version }).catch(unlessStale);
      if (answer.entries) markSaved(draft, sent, answer.version);
      return answer;
    };
    isSaving = true;
    const answer = await whileBusy("Saving…", task, { isFinal: true });
    isSaving = false;
    if (!answer) return;
    if (answer.stale) return refresh().then(() => complain(answer.stale));
    const waiting = new Set([
      ...editedIds(),
      ...answer.entries.filter((each) => each.doubtful).map((each) => each.id),
    ]);
    const others = [...queue.slice(index + 1), ...queue.slice(0, index)];
    go(
      addressOf(
        scope === ALL ? (queue[index + 1] ?? id) : others.find((each) => waiting.has(each)),
        scope,
      ),
    );
    const { unsolved } = answer.entries.find((each) => each.id === id);
    if (unsolved) complain(new Error("That reading is saved, but it has no single solution."));
    else notify("Saved into the collection.");
  }

  const view = editor.asView();
  return {
    ...view,
    ids: scope === ALL ? [id, ALL] : [id],
    element: html("div", { class: "review" }, bar, conflict, view.element),
    onKey: (event) => (STEPS[event.key] ? Boolean(step(STEPS[event.key])) : view.onKey(event)),
  };
}

function unlessStale(error) {
  if (error.code !== "stale") throw error;
  return { stale: error };
}

function sourceText({ role, source = {} }) {
  const parts = [
    role === "answer" && "Answer grid",
    source.file?.split(/[\\/]/).at(-1),
    source.page && `page ${source.page}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function conflictWords(draft, entry) {
  const cause = html("p", {}, "Your edits below were made before that, and would replace it.");
  return [
    message("unsure", "This reading was changed elsewhere", cause),
    html(
      "div",
      { class: "choices" },
      button(null, "Keep my edits", () => keepEdits(draft, entry)),
      button(null, "Show theirs", () => dropEdits(draft, entry), { class: "primary" }),
    ),
  ];
}

function ending(entries) {
  const unsolved = entries.filter((each) => each.unsolved);
  const say = (mood, heading, text) => message(mood, heading, html("p", {}, text));
  const open = (label, [first], scope) =>
    first && button("book", label, () => go(addressOf(first.id, scope)));
  return card(
    null,
    unsolved.length
      ? say(
          "unsure",
          `${counted(unsolved.length, "reading")} with no single solution`,
          "The rest are sound or corrected.",
        )
      : say(
          "good",
          "Nothing is left to review",
          `Sound or corrected: ${counted(entries.length, "reading")}.`,
        ),
    html(
      "div",
      { class: "choices" },
      open("Look again", unsolved),
      open("Step through all", entries, ALL),
    ),
  );
}
