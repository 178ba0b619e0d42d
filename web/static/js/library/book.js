// A book of the selection, or else of all that the filters keep.

import { checkbox, field, message, select } from "../controls.js";
import { formDialog, notify, openDialog, whileBusy } from "../dialogs.js";
import { html } from "../dom.js";
import { PAPERS, download } from "../exporting.js";
import { counted } from "../grids.js";
import { ask, send, setup } from "../server.js";

const FIRST_DESIGN = { title: "", paper: "a4", per_page: "", binding: 0, grades: true };
const LONGEST_TITLE = 200;
const WIDEST_BINDING = 30; // Millimetres.
const MOST_LISTED = 50;

export async function bookDialog(selection, query) {
  const isSelected = selection.ids.length > 0;
  const filters = isSelected ? { sort: query.sort } : { ...query, offset: null };
  const body = () => (isSelected ? selection.ids : new Blob());
  const plan = await whileBusy("Counting…", (signal) =>
    ask("page/library/plan", body(), filters, signal),
  );
  if (!plan) return;
  selection.set(plan.gone, false);
  if (!plan.count || plan.count > plan.most) return openDialog("Print a book", planWords(plan));

  const design = { ...FIRST_DESIGN, ...selection.thing.about.design };
  const chosen = body();
  const make = async (signal) => {
    const response = await send("page/library/book", chosen, { ...filters, ...design }, signal);
    await download(response, design.title);
    return response.headers.get("PuzzleLens-Count");
  };
  const print = async () => {
    selection.thing.keep({ design });
    const count = await whileBusy(`Making a book of ${counted(plan.count, "puzzle")}…`, make);
    if (count) notify(`The book has ${counted(Number(count), "puzzle")}.`);
  };
  formDialog("Print a book", [planWords(plan), designFields(design)], "Download PDF", print);
}

function planWords({ count, most, leftOut, gone }) {
  const line = ({ number, title, reason }) =>
    html("li", {}, `${title || `No. ${number}`}: ${reason}`);
  const unlisted = leftOut.length - MOST_LISTED;
  const details = [
    count > most && html("p", {}, `A book made here holds at most ${most}: choose fewer.`),
    gone.length > 0 && html("p", {}, `The collection no longer has ${gone.length} that you chose.`),
    leftOut.length > 0 &&
      html(
        "details",
        {},
        html("summary", {}, `${leftOut.length} left out`),
        html("ul", {}, leftOut.slice(0, MOST_LISTED).map(line)),
        unlisted > 0 && `And ${unlisted} more.`,
      ),
  ];
  if (!count) return message("unsure", "None of these is fit for a book", details);
  if (count > most) return message("unsure", `${count} puzzles are too many`, details);
  return message("good", `${counted(count, "puzzle")}, with answers`, details);
}

/** They write into `design`. */
function designFields(design) {
  const set = (key) => (value) => (design[key] = value);
  const input = (key, attributes) => {
    const oninput = ({ target }) => set(key)(target.value.trim());
    return html("input", { value: design[key], required: true, oninput, ...attributes });
  };
  const counts = [["", "usual"], ...Object.keys(setup.layouts).map((count) => [count, count])];
  return [
    field("Title", input("title", { type: "text", maxlength: LONGEST_TITLE, pattern: ".*\\S.*" })),
    html(
      "div",
      { class: "fields" },
      select("Paper", PAPERS, design.paper, set("paper")),
      select("Puzzles a page", counts, design.per_page, set("per_page")),
      field("Binding, mm", input("binding", { type: "number", min: 0, max: WIDEST_BINDING })),
    ),
    checkbox("Grades", design.grades, set("grades")),
  ];
}
