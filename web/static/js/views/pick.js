// Picking one of the puzzles of a page, a book or a file.

import { thumbnail } from "../board/drawing.js";
import { undoButtons } from "../board/workbench.js";
import { button, fileButton, tile } from "../controls.js";
import { complain, notify, whileBusy } from "../dialogs.js";
import { html, refill } from "../dom.js";
import { unreadMessage } from "../editor/advice.js";
import { counted, describe } from "../grids.js";
import { addToSheets } from "../keep/sheets.js";
import { Upload } from "../keep/uploads.js";
import { solvePage } from "../pictures.js";
import { openFile, readSome, typedAddress } from "../opening.js";
import { go, refresh } from "../router.js";

export async function pickView(id) {
  const upload = await Upload.open(id);
  if (!upload) return undefined;
  const element = html("div", { class: "shelf" });
  const [history, firstKeys] = [undoButtons(upload), upload.about.keys];

  async function readMore() {
    const { name, next } = upload.about;
    const batch = await whileBusy(`Reading ${name}…`, async (signal) => {
      const read = await readSome(upload.file, next, signal);
      const keys = await upload.store(read.records);
      // Unless another tab has read these pages meanwhile.
      if (upload.keep().about.next === next) upload.list(keys, { next: read.next });
      return read;
    });
    if (batch?.fault) complain(batch.fault);
    else if (batch) notify(`Found ${counted(batch.records.length, "more puzzle")}.`);
  }

  function recordTile([key, record]) {
    const picture = record.crop ? html("img", { src: record.crop, alt: "" }) : thumbnail(record);
    const remarks = [
      `No. ${upload.about.keys.indexOf(key) + 1}`,
      record.source.page && `page ${record.source.page}`,
      record.role === "answer" && record.mesh && "an answer grid",
      record.review && "needs a look",
    ];
    const about = { stem: upload.stem(key) };
    const choose = () => go(record.mesh ? `photo/${id}/${key}` : typedAddress(record, about));
    const remark = remarks.filter(Boolean).join(" · ");
    return tile(picture, record.title ?? describe(record), remark, choose, () =>
      upload.remove(key),
    );
  }

  function solvers(records) {
    const pages = Map.groupBy(
      records.filter(({ mesh }) => mesh),
      ({ source }) => source.page,
    );
    const solver = ([page, ofPage]) => {
      const stem = upload.stem() + (page ? `.p${page}` : "");
      const label = page ? `Solve page ${page}` : "Solve all on the photo";
      return button("eye", label, () => solvePage(upload.file, stem, ofPage));
    };
    return [...pages].filter(([, ofPage]) => ofPage.length > 1).map(solver);
  }

  function render() {
    const { name, next, keys, isPicture } = upload.about;
    const isNew = (key) => !upload.records.has(key) && !firstKeys.includes(key);
    if (keys.some(isNew)) return refresh(); // Another tab has read more.
    const listed = upload.keys
      .filter((key) => upload.records.has(key))
      .map((key) => [key, upload.corrected(key)]);
    const records = listed.map(([, record]) => record);
    const puzzles = records.filter(({ role, mesh }) => role !== "answer" || !mesh);
    const count = `${counted(records.length, "puzzle")}${next ? " so far" : ""}`;
    refill(
      element,
      html("h1", {}, "Pick a puzzle"),
      html("p", { class: "aside" }, `${count} in ${name}`),
      unreadMessage(keys.flatMap((key) => upload.records.get(key)?.unread ?? [])),
      html("div", { class: "tiles" }, listed.map(recordTile)),
      html(
        "div",
        { class: "choices" },
        upload.wasChanged && history,
        next && button("down", "Read on", readMore, { class: "primary", "data-key": "more" }),
        solvers(puzzles),
        puzzles.length > 0 &&
          button("print", "Add all to print", () => addToSheets(puzzles), { "data-key": "print" }),
        isPicture && button("corners", "Mark a missed grid", () => go(`corners/${id}`)),
        isPicture && fileButton("camera", "Try another photo", openFile),
      ),
    );
  }

  upload.watch(render);
  return { ids: [id], element, render };
}
