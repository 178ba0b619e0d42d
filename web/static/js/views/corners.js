// Marking a grid that was missed, or found only in part.

import { undoButtons } from "../board/workbench.js";
import {
  button,
  card,
  failure,
  field,
  fileButton,
  message,
  select,
  sentence,
} from "../controls.js";
import { notify, whileBusy } from "../dialogs.js";
import { fill, html, refill } from "../dom.js";
import { draftOf } from "../editor/drafts.js";
import { hasSameCells, overlaps, withCorrections } from "../editor/rereading.js";
import { isSame, kindChoices } from "../grids.js";
import { newId } from "../keep/things.js";
import { Upload } from "../keep/uploads.js";
import { openFile } from "../opening.js";
import { Outline } from "../outline.js";
import { go } from "../router.js";
import { ask, setup } from "../server.js";
import { visit } from "../visit.js";

/** `key` is that of the reading whose corners are adjusted; none for a missed grid. */
export async function cornersView(id, key) {
  const upload = await Upload.open(id);
  if (!upload?.about.isPicture || (key && !upload.records.has(key))) return undefined;
  const { name, keys, missed } = upload.about;
  const { source } = key ? upload.recordOf(key) : (upload.records.get(keys[0]) ?? {});
  const [corners, page] = [(key && source.corners) || null, `${source?.page ?? 1}`];
  const marked = upload.outline(key, { corners, page, rows: "", cols: "", kind: "" });
  const outline = new Outline(() => marked.change({ corners: outline.corners }));
  /** The `preview` of the page last `asked` for, once it has come. */
  let [preview, asked] = [null, null];

  const readable = kindChoices((kind) => kind.isReadFromPictures);
  const sides = readable.flatMap(([kind]) => setup.kinds[kind].sides);
  const side = { min: Math.min(...sides), max: Math.max(...sides), placeholder: "Automatic" };
  const number = (setting, attributes) => {
    const onchange = ({ target }) => marked.change({ [setting]: target.value });
    return html("input", { type: "number", inputmode: "numeric", onchange, ...attributes });
  };
  const inputs = {
    rows: number("rows", side),
    cols: number("cols", side),
    page: number("page", { min: 1, required: true }),
  };
  const isPaged = source?.page || /\.(pdf|tiff?)$/i.test(name);
  const [why, kindField] = [html("div", { "aria-live": "polite" }), html("div")];
  const reader = button("check", "Read this grid", read, { class: "primary" });
  const element = html(
    "div",
    { class: "workbench corners" },
    html(
      "div",
      { class: "bench" },
      html("h1", {}, "Drag the rings to the grid's corners"),
      why,
      outline.element,
    ),
    html(
      "div",
      { class: "panel" },
      card(
        null,
        html("div", { class: "fields" }, field("Rows", inputs.rows), field("Columns", inputs.cols)),
        html("div", { class: "fields" }, kindField, isPaged && field("Page", inputs.page)),
        html("div", { class: "next" }, reader),
        html(
          "div",
          { class: "actions" },
          undoButtons(marked),
          fileButton("camera", "Try another photo", openFile),
          button("pencil", "Draw it instead", () => go(`draw/${newId()}`)),
        ),
      ),
    ),
  );

  function explain(heading, cause) {
    fill(why, message("unsure", heading, html("p", {}, sentence(cause))));
    scrollTo(0, 0);
  }

  async function load() {
    const page = (asked = marked.now.page);
    preview = null;
    fill(outline.element, html("div", { class: "spinner" }));
    const answer = await ask("page/preview", upload.file, { page, name }, visit()).catch(
      (error) => ({ error }),
    );
    if (page !== asked) return;
    if (answer.error)
      return fill(outline.element, failure("The picture is not shown", answer.error, load));
    preview = answer;
    outline.show(preview, marked.now.corners);
    render();
  }

  async function read() {
    if (!Object.values(inputs).every((input) => input.reportValidity())) return;
    const { rows, cols, kind, page } = marked.now;
    if (!rows !== !cols) return explain("Half a size", "give both rows and columns, or neither");
    const corners = `${outline.corners.flat().map(Math.floor)}`;
    const query = { name, from: page, corners, kind, rows, cols };
    const outcome = await whileBusy("Reading the grid…", async (signal) => {
      const [record] = (await ask("api/read", upload.file, query, signal)).records;
      return record.error ? record : take(id, record);
    });
    if (outcome?.error) return explain("That did not work", outcome.error.message);
    if (!outcome) return;
    go(`photo/${id}/${outcome.key}`);
    if (outcome.hasDropped) notify("Your corrections do not fit this grid. Undo brings them back.");
  }

  function render() {
    const { corners, page, kind } = marked.now;
    for (const [setting, input] of Object.entries(inputs)) {
      if (input !== document.activeElement) input.value = marked.now[setting];
    }
    const kinds = [["", "Automatic"], ...readable];
    refill(
      kindField,
      select("Kind", kinds, kind, (value) => marked.change({ kind: value })),
    );
    if (page !== asked) load();
    else if (preview && !isSame(corners, outline.corners)) outline.show(preview, corners);
    reader.disabled = !preview;
  }

  if (!keys.length) {
    explain(
      "No puzzle was found",
      missed.replace(/^no puzzle grid found(: |$)/, "") || "show where it is",
    );
  }
  marked.watch(render);
  return { ids: key ? [id, key] : [id], element, render };
}

/** The record replaces the reading that lies in its place, if one does. Gives that one's `key`. */
async function take(id, fresh) {
  const upload = await Upload.open(id);
  const [record] = await upload.store([fresh]);
  const key = upload.keys.find((each) => overlaps(upload.recordOf(each), fresh));
  if (!key) {
    upload.list([record]);
    return { key: record };
  }
  const [reading, old] = [upload.reading(key), upload.recordOf(key)];
  const fits = hasSameCells(old, fresh);
  const hasDropped = !fits && reading.canUndo;
  reading.change({
    ...(fits ? withCorrections(fresh, old, reading.now) : draftOf(fresh)),
    record,
    isConfirmed: false,
  });
  return { key, hasDropped };
}
