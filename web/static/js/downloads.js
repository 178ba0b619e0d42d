// Choosing a lesson or a picture of a puzzle.

import { checkbox, select } from "./controls.js";
import { complain, formDialog, whileBusy } from "./dialogs.js";
import { html, refill } from "./dom.js";
import { PAPERS, download, stemOf } from "./exporting.js";
import { countDigits } from "./grids.js";
import { VIEWS, saidIn, sendToDraw, showPicture } from "./pictures.js";
import { ask } from "./server.js";

const LESSONS = {
  html: "Lesson, as a web page",
  pdf: "Lesson, as a PDF",
  gif: "Lesson, as an animation",
};

/** With the `file` that the record was read from, they may be drawn on that. */
export async function downloadsDialog(record, source, file = null) {
  const facts = await whileBusy("Looking…", (signal) => ask("page/formats", record, {}, signal));
  if (!facts) return;
  const hasEntries = countDigits(record.entries ?? []) > 0;
  const choices = Object.entries({
    ...LESSONS,
    solution: "Picture of the solution",
    hint: "Picture of a hint",
    why: hasEntries && "Picture of my mistakes, with reasons",
    bands: facts.hasBands && "Picture of the solution's bands",
  }).filter(([, label]) => label);
  const wish = { what: "html", view: file ? "crop" : "clean", paper: "a4", fromEntries: false };
  const fields = html("div", { class: "rows" });
  const set = (key) => (value) => {
    wish[key] = value;
    // A web page shows the grid alone.
    if (wish.what === "html" && wish.view === "photo") wish.view = "crop";
    showFields();
  };

  function showFields() {
    const views = Object.entries(VIEWS).filter(
      ([view]) => view !== "photo" || wish.what !== "html",
    );
    refill(
      fields,
      select("What", choices, wish.what, set("what")),
      file && select("Drawn on", views, wish.view, set("view")),
      wish.what === "pdf" && select("Paper", PAPERS, wish.paper, set("paper")),
      wish.what in LESSONS &&
        hasEntries &&
        checkbox("Go on from my digits", wish.fromEntries, set("fromEntries")),
    );
  }

  const stem = stemOf(record, source);
  const make = () =>
    wish.what in LESSONS
      ? saveLesson(file, stem, record, wish)
      : showPicture(file, stem, record, wish.what, wish.view);
  showFields();
  formDialog("Lesson or picture", fields, "Make it", make);
}

async function saveLesson(file, stem, record, { what, view, paper, fromEntries }) {
  const query = { to: what, from_entries: fromEntries, paper: what === "pdf" ? paper : null };
  const warning = await whileBusy("Writing the lesson…", async (signal) => {
    const response = await sendToDraw("api/lesson", record, file, view, query, signal);
    await download(response, `${stem}.lesson`);
    return saidIn(response);
  });
  if (warning) complain(new Error(warning));
}
