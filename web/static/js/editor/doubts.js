// The list of what the reader was unsure of, each with its likely answers.

import { button, field, pause } from "../controls.js";
import { formDialog } from "../dialogs.js";
import { html, refill } from "../dom.js";
import { cellName, counted, isSame } from "../grids.js";
import { answersTo, numberSetter } from "./answers.js";
import { closeUp, closeUpSource } from "./over_photo.js";

const LARGEST_TYPED = 9999;
const SUBJECTS = {
  entry: "written",
  target: "target",
  operator: "operator",
  across: "sum across",
  down: "sum down",
};

export class Doubts {
  element = html("section", { class: "card doubting" });
  #shown = null;

  /** It takes the editor's `store`, `stage` and `photo`. */
  constructor(editor) {
    this.editor = editor;
  }

  render() {
    const { store, photo } = this.editor;
    const { doubts, entries } = store.now;
    // Its buttons stay as they are while nothing that they say changes, and so does their pause.
    if (isSame(this.#shown, (this.#shown = [doubts, entries, store.now.record]))) return;
    // Marks that the reading does not explain may be dozens, and are one question.
    const listed = doubts.filter(
      (doubt) => doubt.what !== "ink" || doubt === doubts.find(({ what }) => what === "ink"),
    );
    refill(
      this.element,
      listed.length > 0 && [
        html("h2", {}, `${counted(listed.length, "doubt")}: what does the photo show?`),
        html(
          "ul",
          { class: "doubts" },
          listed.map((doubt, index) => this.#item(doubt, index)),
        ),
        photo && closeUpSource(store.now, photo),
      ],
    );
  }

  #item(doubt, index) {
    const { store, stage, photo } = this.editor;
    const cells = doubt.edge ?? [doubt.cell];
    const place = cells.map((cell) => cellName(store.now, cell)).join("–");
    const name = [place, SUBJECTS[doubt.what]].filter(Boolean).join(", ");
    const choice = (text, onclick) =>
      button(null, text, onclick, { "aria-label": `${name}: ${text}`, "data-key": index });
    const answer = ([text, change]) =>
      choice(text, (event) => this.#settle(change, event.detail > 0));
    const look = () => {
      stage.moveTo(cells[0]);
      stage.lookAt(cells);
      stage.element.scrollIntoView({ block: "nearest" });
    };
    const show = button(photo ? null : "query", name, look, { class: "quiet" });
    if (photo) show.prepend(closeUp(cells));
    const setNumber = numberSetter(doubt);
    const other = setNumber && choice("Other", () => this.#askNumber(name, setNumber));
    return html("li", {}, show, answersTo(doubt, store.now).map(answer), other);
  }

  #settle(change, isTap) {
    const { store } = this.editor;
    store.change(change(store.now));
    // The next doubt has moved under the finger.
    if (isTap) pause(...this.element.querySelectorAll("[data-key]"));
  }

  #askNumber(name, setNumber) {
    const limits = { min: 1, max: LARGEST_TYPED, required: true };
    const input = html("input", { type: "number", inputmode: "numeric", ...limits });
    const set = () => this.#settle((draft) => setNumber(draft, input.valueAsNumber));
    formDialog(name, field("The number that is printed", input), "Set", set);
  }
}
