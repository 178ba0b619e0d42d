// Dialogs and passing notices.

import { button, iconButton } from "./controls.js";
import { fill, html } from "./dom.js";
import { icon } from "./icons.js";
import { visit } from "./visit.js";

const NOTICE_MILLISECONDS = 4000;

export function notify(text) {
  const notice = showNotice("check", text);
  setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
}

/** Stays until it is closed, another notice comes or the view is left. */
export function complain(error) {
  if (error.name === "AbortError") return;
  const notice = showNotice("alert", error.message);
  notice.classList.add("fault");
  notice.append(iconButton("close", "Dismiss", () => notice.remove()));
}

/** For what is true of every view, and so outlasts this one. */
export function warn(text) {
  complain(new Error(text));
  document.querySelector(".notice").classList.add("lasting");
}

export function clearNotices() {
  document.querySelector(".notice:not(.lasting)")?.remove();
}

export function openDialog(title, ...children) {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = modal(title, html("header", {}, html("h2", {}, title), close), children);
  return dialog;
}

/** A dialog of fields. Its button, or Enter, closes it and calls `onsubmit`. */
export function formDialog(title, fields, label, onsubmit) {
  const submit = (event) => {
    event.preventDefault();
    dialog.close();
    onsubmit();
  };
  const choices = html(
    "div",
    { class: "choices" },
    button(null, "Cancel", () => dialog.close()),
    html("button", { class: "primary" }, label),
  );
  const form = html("form", { class: "rows", onsubmit: submit }, fields, choices);
  const dialog = openDialog(title, form);
  form.querySelector("input[type=number]:enabled")?.select();
  form.querySelector("input[type=number]:enabled, select")?.focus();
}

/** Each choice is its label and what it does, if anything. The last is the likeliest. */
export function choiceDialog(title, text, choices) {
  const choice = ([label, act], index) => {
    const choose = () => {
      dialog.close();
      act?.();
    };
    return button(null, label, choose, { class: index === choices.length - 1 && "primary" });
  };
  const buttons = html("div", { class: "choices" }, choices.map(choice));
  const dialog = openDialog(title, html("p", {}, text), buttons);
}

/**
 * Runs `task(signal)` behind a dialog. A fault gives a notice and no result, and so does leaving
 * the view. Cancel is offered unless the task `isFinal`: one that the server would finish anyway.
 */
export async function whileBusy(text, task, { isFinal = false } = {}) {
  const control = new AbortController();
  const cancel = !isFinal && button(null, "Cancel", () => dialog.close());
  const dialog = modal(text, html("div", { class: "spinner" }), html("p", {}, text), cancel);
  const stay = visit();
  dialog.classList.add("busy");
  if (isFinal) dialog.addEventListener("cancel", (event) => event.preventDefault());
  else dialog.addEventListener("close", () => control.abort());
  clearNotices();
  try {
    const result = await task(control.signal);
    return stay.aborted || control.signal.aborted ? undefined : result;
  } catch (error) {
    return complain(error);
  } finally {
    dialog.close();
  }
}

function modal(label, ...children) {
  const dialog = html("dialog", { "aria-label": label, onclose: () => dialog.remove() }, children);
  document.body.append(dialog);
  dialog.showModal();
  visit().addEventListener("abort", () => dialog.close());
  return dialog;
}

function showNotice(iconName, text) {
  const notice = html("div", { class: "notice" }, icon(iconName), html("span", {}, text));
  fill(document.querySelector(".notices"), notice);
  return notice;
}
