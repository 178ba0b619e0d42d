// Checking a reading against its photo.

import { button, fileButton } from "../controls.js";
import { notify } from "../dialogs.js";
import { fill, html } from "../dom.js";
import { downloadsDialog } from "../downloads.js";
import { readingAdvice } from "../editor/advice.js";
import { needsReview } from "../editor/drafts.js";
import { Editor } from "../editor/editor.js";
import { exportDialog } from "../exporting.js";
import { cellsOf, countDigits } from "../grids.js";
import { gamesOf } from "../keep/games.js";
import { addToSheets } from "../keep/sheets.js";
import { Upload } from "../keep/uploads.js";
import { openFile } from "../opening.js";
import { showPicture } from "../pictures.js";
import { playDraft } from "../play/from_draft.js";
import { go, refresh } from "../router.js";

const CROP_MARGIN = 0.25; // In cells, as the API has it.

export async function photoView(id, key) {
  const upload = await Upload.open(id);
  if (!upload?.records.get(key)?.mesh) return undefined;
  upload.keep({ seen: key });
  const draft = upload.reading(key);
  const [stem, firstRecord] = [upload.stem(key), draft.now.record];
  const editor = new Editor(draft, { resizable: false, onPhoto: true });
  const advice = html("div", { class: "rows" });
  const reading = () => {
    const { mesh, source, givens } = upload.recordOf(key, draft.now);
    const isTyped = ([row, col]) => draft.now.givens[row][col] !== givens[row][col];
    return {
      mesh,
      source,
      typed: cellsOf(givens).filter(isTyped),
      entries: draft.now.entries,
      doubts: draft.now.doubts,
    };
  };
  const flagged = (record) => ({ ...record, review: editor.needsReview });
  const play = () =>
    playDraft(draft, { photo: { id, reading: reading() }, stem, review: editor.needsReview });
  const onPhoto = (iconName, label, show, attributes) => {
    const draw = (record) => {
      const struck = gamesOf(record)[0]?.now.struck ?? [];
      showPicture(upload.file, stem, { ...record, ...reading(), struck }, show);
    };
    return editor.action(iconName, label, draw, attributes);
  };
  const confirm = button("check", "It matches the photo", () => {
    const doubts = draft.now.doubts.filter(({ what }) => what === "entry");
    draft.change({ isConfirmed: true, doubts });
  });
  const remove = () => {
    upload.remove(key);
    go(`pick/${id}`);
    notify("The grid is off the list. Undo puts it back.");
  };
  const mistakes = onPhoto("check", "Check", "mistakes", { "aria-label": "Check my digits" });
  const hasOthers = upload.keys.length > 1 || Boolean(upload.about.next);
  editor.layOut(
    [
      mistakes,
      onPhoto("lamp", "Hint", "hint", { "aria-label": "Hint on photo" }),
      onPhoto("eye", "Solution", "solution", { "aria-label": "Solution on photo" }),
      editor.action("play", "Play", play, { class: "primary", "aria-label": "Play this puzzle" }),
    ],
    [
      editor.action("share", "Export", (record) => exportDialog(flagged(record), stem)),
      editor.action("print", "Add to print", (record) => addToSheets([flagged(record)])),
      editor.action("download", "Lesson or picture", (record) =>
        downloadsDialog(flagged({ ...record, ...reading() }), stem, upload.file),
      ),
      button("corners", "Adjust corners", () => go(`corners/${id}/${key}`)),
      fileButton("camera", "Try another photo", openFile),
      hasOthers && button("grid", "Other puzzles", () => go(`pick/${id}`)),
      button("trash", "Not a puzzle", remove),
    ],
    advice,
  );
  editor.onrender = () => {
    // Another tab has read it again.
    if (draft.now.record !== firstRecord && !upload.records.has(draft.now.record)) refresh();
    const record = upload.recordOf(key, draft.now);
    editor.photo = { crop: record.crop, margin: CROP_MARGIN };
    editor.needsReview = needsReview(record, draft.now);
    fill(advice, readingAdvice(record, editor.needsReview), editor.needsReview && confirm);
    mistakes.hidden = !countDigits(draft.now.entries);
  };
  return { ...editor.asView(), ids: [id, key] };
}
