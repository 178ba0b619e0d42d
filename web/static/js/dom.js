// Building elements. Strings only ever become text, never markup.

const SVG = "http://www.w3.org/2000/svg";

export function html(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

/** Children may be nested in arrays; `false`, `null` and `undefined` stand for nothing. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((each) => each || each === 0));
  return element;
}

/** Like `fill`, but the keyboard's focus stays on the control with the same `data-key`. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, ...children);
  if (!focused) return;
  const usable = [...element.querySelectorAll("[data-key]:not(:disabled)")];
  const heir = usable.find((each) => each.dataset.key === focused.dataset.key) ?? usable[0];
  (heir ?? document.querySelector(".viewport") ?? document.querySelector("main")).focus({
    preventScroll: true,
  });
}

/** Shapes as the server has drawn them. */
export function parseMarks(markup) {
  const source = `<g xmlns="${SVG}">${markup}</g>`;
  return new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}
