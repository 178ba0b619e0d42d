// The lamp: once shows a step, again applies it.

import { button, iconButton, message, pause } from "../controls.js";
import { complain } from "../dialogs.js";
import { fill, html } from "../dom.js";
import { positionRecord } from "../keep/games.js";
import { ask } from "../server.js";
import { visit } from "../visit.js";
import { applyStep, takeBack } from "./moves.js";

export class Hints {
  element = html("div", { class: "hint", "aria-live": "polite" });
  lamp = button("lamp", "Hint", (event) => this.press(event.detail > 0), {
    class: "lamp",
    title: "Hint (Enter)",
  });
  /** The server's answer, the `index` of its next step, and the `position` which that is for. */
  #plan = null;
  #isShown = false;
  #asking = null;

  constructor(game, onchange) {
    Object.assign(this, { game, onchange });
    visit().addEventListener("abort", () => this.#asking?.abort());
  }

  /** What is on show, if anything: a `step` or some `mistakes`. */
  get shown() {
    if (!this.#isShown || this.#plan.position !== this.game.now) return null;
    const { steps, index, mistakes } = this.#plan;
    return { step: steps[index], mistakes };
  }

  async press(isTap = false) {
    if (this.#asking) return;
    if (this.shown) return this.#apply();
    if (this.#plan?.position !== this.game.now || !this.#plan.steps[this.#plan.index])
      await this.#ask();
    this.#show(this.#plan?.position === this.game.now);
    if (isTap && this.shown) pause(this.lamp);
  }

  reject() {
    this.#asking?.abort();
    this.#show(false);
  }

  /** A hint is for one position, so any other move takes it away. */
  render() {
    const { step, mistakes } = this.shown ?? {};
    this.lamp.lastChild.textContent = step || mistakes ? "Apply" : "Hint";
    this.lamp.classList.toggle("lit", Boolean(step || mistakes));
    if (!this.shown) fill(this.element);
    else if (!this.element.firstChild)
      fill(this.element, step ? this.#reason(step) : this.#remark());
  }

  async #ask() {
    const position = this.game.now;
    const query = { options: this.game.about.shows?.options };
    this.#asking = new AbortController();
    this.lamp.setAttribute("aria-busy", "true");
    try {
      const answer = await ask("page/hint", positionRecord(position), query, this.#asking.signal);
      this.#plan = { ...answer, index: 0, position };
    } catch (error) {
      this.#plan = null;
      complain(error);
    }
    this.#asking = null;
    this.lamp.removeAttribute("aria-busy");
  }

  #show(isShown) {
    this.#isShown = isShown;
    this.onchange();
  }

  #apply() {
    const { step, mistakes } = this.shown;
    this.#show(false);
    const { shows } = this.game.about;
    // An option that is struck out of sight would look like no move at all.
    const uncovers = step?.eliminations.length > 0 && !shows?.options;
    if (uncovers) this.game.keep({ shows: { ...shows, options: true } });
    if (step) this.game.change(applyStep(this.game.now, step));
    else if (mistakes) this.game.change(takeBack(this.game.now, mistakes));
    // The options that come into sight may make the plan's next steps needless.
    const rest = { ...this.#plan, index: this.#plan.index + 1, position: this.game.now };
    this.#plan = step && !uncovers ? rest : null;
  }

  #reason(step) {
    const { index, steps } = this.#plan;
    const count = steps.length > 1 && html("small", {}, `step ${index + 1} of ${steps.length}`);
    const lesson = { href: `techniques.html#${step.technique}`, target: "techniques" };
    const head = html(
      "header",
      {},
      html("h2", {}, step.name, " ", count),
      html("a", lesson, "How it works"),
      iconButton("close", "Reject", () => this.reject(), { class: "square quiet" }),
    );
    const words = [html("p", {}, step.text), step.steps && refutation(step.steps)];
    return html("section", { class: "card reason" }, head, html("div", { tabindex: 0 }, words));
  }

  #remark() {
    const { status, text } = this.#plan.hint;
    const choices = html(
      "div",
      { class: "choices" },
      button(null, "Close", () => this.reject()),
      status === "mistakes" &&
        button("undo", "Take back", () => this.#apply(), { class: "primary" }),
    );
    const [mood, heading] = {
      mistakes: ["bad", "First, a correction"],
      finished: ["good", "Finished"],
    }[status] ?? ["unsure", "No hint"];
    const words = text.replace(/^No hint: (.)/, (_, first) => first.toUpperCase());
    return html(
      "section",
      { class: "card" },
      message(mood, heading, html("p", {}, words)),
      choices,
    );
  }
}

function refutation(steps) {
  const item = (step) => html("li", {}, step.text, step.steps && refutation(step.steps));
  return html("details", {}, html("summary", {}, "How it fails"), html("ol", {}, steps.map(item)));
}
