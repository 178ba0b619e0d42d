// Four corners on a photo, moved by dragging or with the arrow keys.

import { ARROWS } from "./board/keys.js";
import { fill, html, svg } from "./dom.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const KEY_STEP = 0.002; // Of the picture's longer side; ten times that with Shift.
const LOUPE_ZOOM = 2.5;

export class Outline {
  element = html("div", { class: "outline" });
  /** Each is x and y in the full-size picture. */
  corners = [];
  #size = [1, 1];
  #image = html("img", { alt: "The photo", draggable: "false" });
  #polygon = svg("polygon");
  #frame = svg("svg", { preserveAspectRatio: "none", "aria-hidden": "true" }, this.#polygon);
  #loupe = html("div", { class: "loupe", hidden: true });
  #handles = NAMES.map((name, index) => this.#handle(name, index));

  /** `onmove` is called when a person has moved a corner. */
  constructor(onmove) {
    this.onmove = onmove;
  }

  show({ width, height, image }, corners) {
    this.#size = [width, height];
    const inset = [
      [0.15, 0.15],
      [0.85, 0.15],
      [0.85, 0.85],
      [0.15, 0.85],
    ];
    this.corners = corners ?? inset.map(([x, y]) => [x * width, y * height]);
    this.#image.src = image;
    this.#loupe.style.backgroundImage = `url("${image}")`;
    this.#frame.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.element.style.setProperty("--shape", width / height);
    fill(this.element, this.#image, this.#frame, this.#handles, this.#loupe);
    for (const [index, corner] of this.corners.entries()) this.#move(index, corner);
  }

  #handle(name, index) {
    let grip = null;
    const pointOf = ({ clientX, clientY }) => {
      const { left, top, width } = this.#image.getBoundingClientRect();
      return [clientX - left, clientY - top].map((length) => (length * this.#size[0]) / width);
    };
    const release = () => {
      if (grip) this.onmove();
      grip = null;
      this.#loupe.hidden = true;
    };
    return html("button", {
      type: "button",
      class: "handle",
      "aria-label": `${name} corner. Arrow keys move it.`,
      onpointerdown: (event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        grip = pointOf(event).map((at, axis) => this.corners[index][axis] - at);
      },
      onpointermove: (event) => {
        if (!grip) return;
        this.#move(
          index,
          pointOf(event).map((at, axis) => at + grip[axis]),
        );
        this.#magnify(this.corners[index]);
      },
      onpointerup: release,
      onpointercancel: release,
      onkeydown: (event) => {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        const step = KEY_STEP * Math.max(...this.#size) * (event.shiftKey ? 10 : 1);
        const [[x, y], [down, across]] = [this.corners[index], ARROWS[event.key]];
        this.#move(index, [x + across * step, y + down * step]);
        this.onmove();
      },
    });
  }

  #move(index, point) {
    const within = point.map((at, axis) => Math.min(Math.max(at, 0), this.#size[axis]));
    this.corners = this.corners.with(index, within);
    const [left, top] = within.map((at, axis) => `${(100 * at) / this.#size[axis]}%`);
    Object.assign(this.#handles[index].style, { left, top });
    this.#polygon.setAttribute("points", this.corners.join(" "));
  }

  /** A finger hides the very corner that it drags. */
  #magnify(point) {
    const loupe = this.#loupe;
    loupe.hidden = false;
    const scale = (LOUPE_ZOOM * this.#image.clientWidth) / this.#size[0];
    const pixels = (lengths) => lengths.map((length) => `${length}px`).join(" ");
    loupe.style.backgroundSize = pixels(this.#size.map((length) => length * scale));
    loupe.style.backgroundPosition = pixels(point.map((at) => loupe.clientWidth / 2 - at * scale));
    loupe.classList.toggle("on-right", point[0] < this.#size[0] / 2);
  }
}
