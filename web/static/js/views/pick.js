// Picking one of the puzzles of a page, a book or a file.

import { thumbnail } from "../board/drawing.js";
import { button } from "../controls.js";
import { complain, notify, whileBusy } from "../dialogs.js";
import { html, refill } from "../dom.js";
import { counted, describe } from "../grids.js";
import { addToSheets } from "../keep/sheets.js";
import { keepUpload, upload } from "../keep/upload.js";
import { choose, correctedRecords, readSome } from "../opening.js";
import { go } from "../router.js";
import { unreadNotice } from "./photo.js";

export function pickView() {
  const element = html("div", { class: "shelf" });

  async function readMore() {
    const { file, found } = upload;
    const batch = await whileBusy(`Reading ${found.name}…`, (signal) =>
      readSome(file, found.next, signal),
    );
    if (!batch) return;
    await keepUpload({
      found: { ...found, records: [...found.records, ...batch.records], next: batch.next },
    });
    render();
    if (batch.fault) complain(batch.fault);
    else notify(`Found ${counted(batch.records.length, "more puzzle")}.`);
  }

  function render() {
    const { name, next } = upload.found;
    const records = correctedRecords();
    refill(
      element,
      html("h1", {}, "Pick a puzzle"),
      html(
        "p",
        { class: "aside" },
        `${counted(records.length, "puzzle")}${next ? " so far" : ""} in ${name}`,
      ),
      unreadNotice(records),
      html("div", { class: "tiles" }, records.map(recordTile)),
      html(
        "div",
        { class: "choices" },
        next && button("down", "Read on", readMore, { class: "primary", "data-key": "more" }),
        button("print", "Add all to print", () => addToSheets(records), { "data-key": "print" }),
        records[0].mesh && button("corners", "Mark a missed grid", () => go("corners")),
      ),
    );
  }

  return { element, render, isReady: () => upload.found?.records.length > 0 };
}

export function tile(picture, title, remark, onclick) {
  const words = [html("strong", {}, title), html("small", {}, remark)];
  return html("button", { type: "button", class: "tile", onclick }, picture, words);
}

function recordTile(record, index) {
  const picture = record.crop ? html("img", { src: record.crop, alt: "" }) : thumbnail(record);
  const { page } = record.source;
  const remarks = [`No. ${index + 1}`, page && `page ${page}`, record.review && "needs a look"];
  const remark = remarks.filter(Boolean).join(" · ");
  return tile(picture, record.title ?? describe(record), remark, () => choose(index));
}
