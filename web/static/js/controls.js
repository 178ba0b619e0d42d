// The page's buttons, fields and cards.

import { html } from "./dom.js";
import { icon } from "./icons.js";

export const DOUBLE_TAP = 400; // Milliseconds.

export function button(iconName, label, onclick, attributes) {
  const parts = [iconName && icon(iconName), label && html("span", {}, label)];
  const press = (event) => event.currentTarget.matches("[aria-disabled=true]") || onclick(event);
  return html("button", { type: "button", onclick: press, ...attributes }, parts);
}

/** Keeps buttons from acting for a moment, so that a double tap cannot answer what is unread. */
export function pause(...buttons) {
  for (const each of buttons) each.setAttribute("aria-disabled", "true");
  setTimeout(() => buttons.map((each) => each.removeAttribute("aria-disabled")), DOUBLE_TAP);
}

export function iconButton(iconName, label, onclick, attributes) {
  const naming = { class: "square", "aria-label": label, title: label };
  return button(iconName, null, onclick, { ...naming, ...attributes });
}

export function setPressed(element, pressed) {
  element.setAttribute("aria-pressed", String(pressed));
}

export function fileButton(iconName, label, onfile, { camera = false, ...attributes } = {}) {
  const input = html("input", {
    type: "file",
    hidden: true,
    accept: camera && "image/*",
    capture: camera && "environment",
    onchange() {
      const [file] = input.files;
      input.value = ""; // Or choosing the same file again would do nothing.
      if (file) onfile(file);
    },
  });
  return [button(iconName, label, () => input.click(), attributes), input];
}

/** `choices` are [value, text] pairs. */
export function select(label, choices, value, onpick) {
  const options = choices.map(([each, text]) =>
    html("option", { value: each, selected: String(each) === String(value) }, text),
  );
  const onchange = (event) => onpick(event.target.value);
  return field(
    label,
    html("select", { onchange, "data-key": label, "aria-label": label }, options),
  );
}

export function checkbox(label, checked, onpick) {
  const onchange = (event) => onpick(event.target.checked);
  const input = html("input", { type: "checkbox", checked, onchange, "data-key": label });
  return html("label", { class: "tick" }, input, label);
}

export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

export function card(heading, ...children) {
  return html("section", { class: "card" }, heading && html("h2", {}, heading), children);
}

/** `mood` is good, unsure, bad or plain. Each has its own icon, so that colour is not the only sign. */
export function message(mood, heading, ...children) {
  const sign = icon({ good: "check", unsure: "query", bad: "alert", plain: "pencil" }[mood]);
  const words = html("div", {}, html("strong", {}, heading), children);
  return html("div", { class: `message ${mood}` }, sign, words);
}

/** Says that a request failed, and offers it again. */
export function failure(heading, error, retry) {
  return message("bad", heading, html("p", {}, error.message), button("reset", "Try again", retry));
}

export const sentence = (text) =>
  `${text[0].toUpperCase()}${text.slice(1).replace(/([^.?…])$/, "$1.")}`;

/** A puzzle or an upload on a shelf. `onremove` gives it a button that removes it. */
export function tile(picture, title, remark, onclick, onremove = null) {
  const words = [html("strong", {}, title), html("small", {}, remark)];
  return html(
    "div",
    { class: "shelved" },
    html("button", { type: "button", class: "tile", onclick }, picture, words),
    onremove && iconButton("close", `Remove ${title}, ${remark}`, onremove),
  );
}

/** `rows` are [keys, effect] pairs. */
export function keyHelp(rows) {
  const items = rows.map(([keys, effect]) => [html("dt", {}, keys), html("dd", {}, effect)]);
  const summary = html("summary", {}, "Keys and gestures");
  return html("details", { class: "card keys" }, summary, html("dl", {}, items));
}
