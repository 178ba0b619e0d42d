// The first view: every way to get a puzzle in.

import { button, card, fileButton } from "../controls.js";
import { html } from "../dom.js";
import { kindChoices } from "../grids.js";
import { icon } from "../icons.js";
import { newId } from "../keep/things.js";
import { openFile, openSample, openText } from "../opening.js";
import { newGameDialog } from "../play/new_game.js";
import { go } from "../router.js";
import { setup } from "../server.js";
import { shelves } from "./shelves.js";

export function startView() {
  const element = html(
    "div",
    { class: "start" },
    setup.hasCollection &&
      html(
        "section",
        { class: "card invitation" },
        html("p", {}, "Browse the collection, or compare its doubtful readings with the print."),
        html(
          "div",
          { class: "choices" },
          button("book", "Review the collection", () => go("review")),
          button("shelf", "Open the library", () => go("library"), { class: "primary" }),
        ),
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
      button("image", "Try a sample photo", openSample, { class: "quiet sample" }),
    ),
    card(
      "Play a new puzzle",
      html("p", {}, "Choose its kind, size and grade."),
      button("play", "New puzzle", newGameDialog),
    ),
    card(
      "Draw a puzzle",
      html("p", {}, "Choose its kind and size, then draw its lines, clues and givens."),
      button("pencil", "Open the drawing board", () => go(`draw/${newId()}`)),
    ),
    card(
      "Open a link or a line",
      html("p", {}, "A link, a game id, a line of digits or a typed grid."),
      titles(false) && html("p", { class: "aside" }, `${titles(false)} opens this way too.`),
      textForm(),
    ),
    shelves(),
    html(
      "a",
      { class: "lessons", href: "techniques.html" },
      icon("book"),
      "The solving techniques, illustrated",
    ),
  );
  return { element };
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
