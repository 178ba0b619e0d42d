// The first view: every way to get a puzzle in.

import { thumbnail } from "../board/drawing.js";
import { button, card, fileButton } from "../controls.js";
import { fill, html } from "../dom.js";
import { countEmpty, describe, kindChoices } from "../grids.js";
import { icon } from "../icons.js";
import { earlierGames, game, openGame } from "../keep/games.js";
import { upload } from "../keep/upload.js";
import { openFile, openText } from "../opening.js";
import { go } from "../router.js";
import { setup } from "../server.js";
import { tile } from "./pick.js";

export function startView() {
  const games = html("section", { class: "shelf" });
  const book = html("p");
  const element = html(
    "div",
    { class: "start" },
    setup.hasCollection &&
      html(
        "section",
        { class: "card invitation" },
        html("p", {}, "Compare the collection's doubtful readings with their pictures."),
        button("book", "Review the collection", () => go("review"), { class: "primary" }),
      ),
    html(
      "section",
      { class: "card dropzone" },
      icon("camera"),
      html("h1", {}, "Start from a photo"),
      html("p", {}, `${titles(true)}. Nothing is given away until you ask.`),
      html(
        "div",
        { class: "choices" },
        fileButton("camera", "Take a photo", openFile, {
          camera: true,
          class: "primary touch-only",
        }),
        fileButton("file", "Choose a file", openFile, { class: "choose" }),
      ),
      html("p", { class: "aside" }, "Or drop or paste a picture, PDF or puzzle file."),
      book,
    ),
    card(
      "Draw a puzzle",
      html("p", {}, "Set the size, draw the heavy lines and enter the givens."),
      button("pencil", "Open the drawing board", () => go("draw")),
    ),
    card(
      "Open a link or a line",
      html("p", {}, "A link, a game id, a line of digits or a typed grid."),
      html("p", { class: "aside" }, `${titles(false)} opens this way too, or from a file.`),
      textForm(),
    ),
    games,
    html(
      "a",
      { class: "lessons", href: "techniques.html" },
      icon("book"),
      "The solving techniques, illustrated",
    ),
  );
  const render = () => {
    const all = [game.now, ...earlierGames.value].filter(Boolean);
    const tiles = html("div", { class: "tiles" }, all.map(gameTile));
    fill(games, all.length > 0 && [html("h2", {}, "Your games"), tiles]);
    const { name, records = [] } = upload.found ?? {};
    fill(
      book,
      records.length > 1 && html("a", { href: "#pick" }, `Back to the puzzles of ${name}`),
    );
  };
  return { element, render };
}

/** Of the kinds that are read from pictures, or of the others. */
function titles(areRead) {
  const kinds = kindChoices((kind) => kind.isReadFromPictures === areRead);
  const either = new Intl.ListFormat("en-GB", { type: "disjunction" });
  return either.format(kinds.map(([, title]) => title));
}

function textForm() {
  const input = html("textarea", {
    rows: 1,
    "aria-label": "Link or puzzle text",
    spellcheck: "false",
  });
  const open = () => input.value.trim() && openText(input.value);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    open();
  });
  return html("div", { class: "link-row" }, input, button(null, "Open", open));
}

function gameTile(each) {
  const left = countEmpty(each);
  const resume = () => {
    if (each !== game.now) openGame(each);
    go("play");
  };
  return tile(
    thumbnail(each),
    each.title ?? describe(each),
    left ? `${left} to go` : "Filled in",
    resume,
  );
}
