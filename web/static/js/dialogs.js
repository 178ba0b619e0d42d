// Dialogs and passing notices.

import { button, iconButton } from "./controls.js";
import { fill, html } from "./dom.js";
import { icon } from "./icons.js";

const NOTICE_MILLISECONDS = 4000;

export function notify(text) {
  const notice = showNotice("check", text);
  setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
}

/** Stays until it is closed, or another notice comes. */
export function complain(error) {
  if (error.name === "AbortError") return;
  const notice = showNotice("alert", error.message);
  notice.classList.add("fault");
  notice.append(iconButton("close", "Dismiss", clearNotices));
}

export function clearNotices() {
  fill(document.querySelector(".notices"));
}

export function openDialog(title, ...children) {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = modal(title, html("header", {}, html("h2", {}, title), close), children);
  return dialog;
}

/** Runs `task(signal)` behind a dialog that can cancel it. A fault gives a notice and no result. */
export async function whileBusy(text, task) {
  const control = new AbortController();
  const cancel = button(null, "Cancel", () => dialog.close());
  const dialog = modal(text, html("div", { class: "spinner" }), html("p", {}, text), cancel);
  dialog.classList.add("busy");
  dialog.addEventListener("close", () => control.abort());
  clearNotices();
  try {
    return await task(control.signal);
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
  return dialog;
}

function showNotice(iconName, text) {
  const notice = html("div", { class: "notice" }, icon(iconName), html("span", {}, text));
  fill(document.querySelector(".notices"), notice);
  return notice;
}
