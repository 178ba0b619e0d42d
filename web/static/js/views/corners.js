// Marking a grid that was missed, or found only in part.

import { button, card, field, message, select } from "../controls.js";
import { complain, whileBusy } from "../dialogs.js";
import { fill, html } from "../dom.js";
import { kindChoices } from "../grids.js";
import { keepUpload, upload } from "../keep/upload.js";
import { checked, checkedRecord, choose } from "../opening.js";
import { Outline } from "../outline.js";
import { go } from "../router.js";
import { ask, setup } from "../server.js";

export function cornersView() {
  const outline = new Outline();
  const number = (attributes) =>
    html("input", { type: "number", inputmode: "numeric", ...attributes });
  const readable = kindChoices((kind) => kind.isReadFromPictures);
  const sides = readable.flatMap(([name]) => setup.kinds[name].sides);
  const side = { min: Math.min(...sides), max: Math.max(...sides), placeholder: "Automatic" };
  const [rows, cols] = [number(side), number(side)];
  const page = number({ min: 1, onchange: () => load() });
  const pageField = field("Page", page);
  const why = html("div", { "aria-live": "polite" });
  let kind = "";
  /** The reading whose corners are being adjusted; none for a missed grid. */
  let adjusted;
  const kinds = [["", "Automatic"], ...readable];
  const element = html(
    "div",
    { class: "workbench corners" },
    html(
      "div",
      { class: "bench" },
      html("h1", {}, "Drag the rings to the grid's corners"),
      outline.element,
    ),
    html(
      "div",
      { class: "panel" },
      card(
        null,
        why,
        html("div", { class: "fields" }, field("Rows", rows), field("Columns", cols)),
        html(
          "div",
          { class: "fields" },
          select("Kind", kinds, kind, (value) => (kind = value)),
          pageField,
        ),
        html(
          "div",
          { class: "next" },
          button("check", "Read this grid", read, { class: "primary" }),
        ),
        button("pencil", "Draw it instead", () => go("draw")),
      ),
    ),
  );

  const explain = (heading, cause) =>
    fill(
      why,
      cause &&
        message("unsure", heading, html("p", {}, `${cause[0].toUpperCase()}${cause.slice(1)}.`)),
    );

  async function load(corners) {
    const query = { page: page.value, name: upload.found.name };
    fill(outline.element, html("div", { class: "spinner" }));
    await ask("page/preview", upload.file, query).then(
      (preview) => outline.show(preview, corners),
      (error) => {
        fill(outline.element);
        complain(error);
      },
    );
  }

  async function read() {
    const { file, found } = upload;
    const size = { rows: rows.value || cols.value, cols: cols.value || rows.value };
    const corners = `${outline.corners.flat().map(Math.floor)}`;
    const query = { name: found.name, from: page.value, corners, kind, ...size };
    const batch = await whileBusy("Reading the grid…", (signal) =>
      ask("api/read", file, query, signal),
    );
    if (!batch) return;
    const [record] = batch.records;
    if (record.error) return explain("That did not work", record.error.message);
    const index =
      adjusted && record.source.page === adjusted.source.page
        ? checked.now.index
        : found.records.length;
    if (index < found.records.length) checked.start(null);
    await keepUpload({ found: { ...found, records: found.records.toSpliced(index, 1, record) } });
    await choose(index);
  }

  function render() {
    const { records, missed } = upload.found;
    adjusted = history.state?.adjusts ? checkedRecord() : undefined;
    const { source } = adjusted ?? records[0] ?? {};
    page.value = source?.page ?? 1;
    pageField.hidden = !source?.page && !/\.(pdf|tiff?)$/i.test(upload.found.name);
    rows.value = cols.value = "";
    explain(
      "No puzzle was found",
      !records.length && missed?.replace(/^no puzzle grid found(: |$)/, ""),
    );
    if (!records.length && !why.firstChild) explain("No puzzle was found", "show where it is");
    load(adjusted?.source.corners);
  }

  const isPicture = ({ records, missed }) => Boolean(missed ?? records[0]?.mesh);
  return { element, render, isReady: () => Boolean(upload.found) && isPicture(upload.found) };
}
