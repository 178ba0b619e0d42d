// Checking a reading against its photo.

import { button, message } from "../controls.js";
import { fill, html } from "../dom.js";
import { needsReview, recordOf } from "../editor/drafts.js";
import { Editor } from "../editor/editor.js";
import { exportDialog } from "../exporting.js";
import { countDigits, isSamePuzzle } from "../grids.js";
import { game, playPuzzle } from "../keep/games.js";
import { addToSheets } from "../keep/sheets.js";
import { upload } from "../keep/upload.js";
import { showOnPhoto } from "../on_photo.js";
import { checked, checkedRecord } from "../opening.js";
import { go } from "../router.js";

const CROP_MARGIN = 0.25; // In cells, as the API has it.

export function photoView() {
  const editor = new Editor(checked, { resizable: false, onPhoto: true });
  const advice = html("div");
  const reading = () => {
    const { mesh, source } = checkedRecord();
    return { mesh, source, entries: checked.now.entries, doubts: checked.now.doubts };
  };
  const play = (record) => {
    playPuzzle({ ...record, photo: { id: upload.found.id, reading: reading() } });
    go("play");
  };
  const onPhoto = (show) => (record) => {
    const struck = game.now && isSamePuzzle(game.now, record) ? game.now.struck : [];
    showOnPhoto({ ...record, ...reading(), struck }, show);
  };
  const mistakes = editor.action("check", "Check my digits", onPhoto("mistakes"));
  const others = button("grid", "Other puzzles", () => go("pick"));
  editor.layOut(
    [
      editor.action("lamp", "Hint", onPhoto("hint"), { "aria-label": "Hint on photo" }),
      editor.action("eye", "Solution", onPhoto("solution"), { "aria-label": "Solution on photo" }),
      editor.action("play", "Play", play, { class: "primary", "aria-label": "Play this puzzle" }),
    ],
    [
      mistakes,
      editor.action("share", "Export", exportDialog),
      editor.action("print", "Add to print", (record) => addToSheets([record])),
      button("corners", "Adjust corners", () => go("corners", { adjusts: true })),
      others,
    ],
    advice,
  );
  editor.onrender = () => {
    const record = checkedRecord();
    if (!record) return location.reload(); // Another tab has opened another photo.
    editor.photo = { crop: record.crop, margin: CROP_MARGIN };
    editor.needsReview = needsReview(record, checked.now);
    fill(advice, editor.needsReview && reviewAdvice(record), unreadNotice([record]));
    mistakes.hidden = !countDigits(checked.now.entries);
    others.hidden = upload.found.records.length < 2 && !upload.found.next;
  };
  return { ...editor.asView(), isReady: () => Boolean(checkedRecord()) };
}

const sentence = (text) => html("p", {}, `${text[0].toUpperCase()}${text.slice(1)}.`);

export function reviewAdvice({ advice = [] }) {
  return message("unsure", "Compare the reading with the photo", advice.map(sentence));
}

export function unreadNotice(records) {
  const texts = records.flatMap(({ source, unread = [] }) =>
    unread.map((text) => (source?.page ? `page ${source.page}: ${text}` : text)),
  );
  return texts.length > 0 && message("unsure", "Not every grid was read", texts.map(sentence));
}
