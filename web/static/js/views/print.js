// Arranging puzzles on pages, and making the PDF.

import { thumbnail } from "../board/drawing.js";
import { undoButtons } from "../board/workbench.js";
import { button, card, checkbox, fileButton, iconButton, select } from "../controls.js";
import { complain, whileBusy } from "../dialogs.js";
import { fill, html, refill } from "../dom.js";
import { PAPERS, download } from "../exporting.js";
import { counted, describe, kindOf } from "../grids.js";
import { savedRecord } from "../keep/games.js";
import { addToSheets, printList } from "../keep/sheets.js";
import { ofTab } from "../keep/storage.js";
import { Thing } from "../keep/things.js";
import { readSome } from "../opening.js";
import { send, setup } from "../server.js";

export function printView() {
  const sheets = printList();
  const game = Thing.find("game", ofTab.get("play")?.[0]) ?? Thing.all("game")[0];
  const pages = html("div", { class: "pages" });
  const design = html("div", { class: "rows" });
  const list = html("ol", { class: "queue", "aria-label": "Puzzles to print" });
  const makePdf = button("download", "Download PDF", savePdf, { class: "primary" });
  const addGame = button("grid", "Add the game", () => addToSheets([savedRecord(game)]), {
    disabled: !game,
  });
  const clear = button("trash", "Remove all", () => sheets.change({ puzzles: [] }), {
    class: "quiet",
  });
  const adders = html(
    "div",
    { class: "actions" },
    addGame,
    fileButton("file", "Add from a file", addFile),
    undoButtons(sheets),
  );
  const element = html(
    "div",
    { class: "workbench printing" },
    html("div", { class: "bench" }, html("h1", {}, "Print preview"), pages),
    html(
      "div",
      { class: "panel" },
      card(null, design, html("div", { class: "next" }, makePdf)),
      card("Puzzles", adders, list, clear),
    ),
  );
  /** The list as the last key left it: a run of typing is undone in one step. */
  let [isTyping, typed] = [false, null];

  function item(puzzle, index, puzzles) {
    const name = `puzzle ${index + 1}`;
    const change = (changed, joined) =>
      sheets.change({ puzzles: changed(sheets.now.puzzles) }, joined);
    const oninput = ({ target }) => {
      isTyping = true; // The field must not be replaced under the caret.
      change(
        (all) => all.with(index, { ...all[index], title: target.value || undefined }),
        typed === sheets.now,
      );
      [isTyping, typed] = [false, sheets.now];
    };
    const mover = (way, to) => {
      const move = (event) => {
        event.currentTarget.dataset.key = `${way} ${to}`; // So that the focus goes with the puzzle.
        change((all) => all.toSpliced(index, 1).toSpliced(to, 0, all[index]));
      };
      const attributes = { "data-key": `${way} ${index}`, disabled: !puzzles[to] };
      return iconButton(way, `Move ${name} ${way}`, move, attributes);
    };
    const remove = () => change((all) => all.toSpliced(index, 1));
    const naming = {
      placeholder: `No. ${index + 1}`,
      "aria-label": `Title of ${name}, ${describe(puzzle)}`,
    };
    return html(
      "li",
      {},
      thumbnail(puzzle),
      html("input", { type: "text", maxlength: 200, value: puzzle.title, oninput, ...naming }),
      mover("up", index - 1),
      mover("down", index + 1),
      iconButton("close", `Remove ${name}`, remove, { "data-key": `remove ${index}` }),
    );
  }

  function render() {
    const { puzzles, perPage, paper, answers, grades } = sheets.now;
    const scrolled = pages.firstChild?.scrollLeft;
    fill(pages, preview(sheets.now));
    pages.firstChild.scrollLeft = scrolled;
    if (isTyping) return;
    const counts = Object.keys(setup.layouts).map((count) => [count, count]);
    refill(
      design,
      html(
        "div",
        { class: "fields" },
        select("Puzzles a page", counts, perPage, (count) =>
          sheets.change({ perPage: Number(count) }),
        ),
        select("Paper", PAPERS, paper, (value) => sheets.change({ paper: value })),
      ),
      html(
        "div",
        { class: "fields" },
        checkbox("Grades", grades, (value) => sheets.change({ grades: value })),
        checkbox("Answer pages", answers, (value) => sheets.change({ answers: value })),
      ),
    );
    refill(list, puzzles.map(item));
    makePdf.disabled = clear.hidden = !puzzles.length;
  }

  sheets.watch(render);
  return { element, render };
}

function preview({ puzzles, perPage, paper, answers }) {
  const [across, down] = setup.layouts[perPage];
  const count = Math.max(1, Math.ceil(puzzles.length / perPage));
  const slot = (index) => {
    const puzzle = puzzles[index];
    if (!puzzle) return html("div", { class: "slot vacant" }, index === 0 && "Add a puzzle");
    const remark = kindOf(puzzle).title + (puzzle.review ? " · needs review" : "");
    const caption = html(
      "figcaption",
      {},
      html("b", {}, puzzle.title ?? `No. ${index + 1}`),
      remark,
    );
    const figure = html("figure", { class: "slot" }, caption, thumbnail(puzzle));
    figure.style.setProperty("--rows", puzzle.givens.length);
    figure.style.setProperty("--cols", puzzle.givens[0].length);
    return figure;
  };
  const page = (_, number) => {
    const slots = Array.from({ length: perPage }, (_, place) => slot(number * perPage + place));
    const sheet = html(
      "div",
      { class: `sheet ${paper}`, role: "group", "aria-label": `Page ${number + 1}` },
      slots,
    );
    sheet.style.gridTemplate = `repeat(${down}, minmax(0, 1fr)) / repeat(${across}, minmax(0, 1fr))`;
    return sheet;
  };
  const summary = `${counted(puzzles.length, "puzzle")} on ${counted(count, "page")}`;
  return [
    html("div", { class: "sheets" }, Array.from({ length: count }, page)),
    puzzles.length > 0 &&
      html("p", { class: "aside" }, summary + (answers ? ", then the answers." : ".")),
  ];
}

async function addFile(file) {
  const room = setup.mostPrinted - printList().now.puzzles.length;
  const found = await whileBusy(`Reading ${file.name}…`, async (signal) => {
    let all = { records: [], next: 1 };
    while (all.next && all.records.length <= room) {
      const batch = await readSome(file, all.next, signal);
      all = {
        ...batch,
        fault: all.fault ?? batch.fault,
        records: [...all.records, ...batch.records],
      };
    }
    return all;
  });
  if (!found) return;
  const puzzles = found.records.filter(({ role, mesh }) => role !== "answer" || !mesh);
  if (puzzles.length) addToSheets(puzzles);
  else complain(new Error(`${file.name}: ${found.missed ?? "it holds only answer grids"}`));
  if (found.fault) complain(found.fault);
}

function savePdf() {
  const { puzzles, perPage, paper, answers, grades } = printList().now;
  const query = { per_page: perPage, paper, answers, grades };
  return whileBusy("Making the PDF…", async (signal) =>
    download(await send("api/print", puzzles, query, signal), "puzzles"),
  );
}
