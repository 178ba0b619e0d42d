// What the reader says of a reading as a whole.

import { message, sentence } from "../controls.js";
import { html } from "../dom.js";

const MOST_SURE = 99; // Per cent. No reading is certain.

const paragraphs = (texts) => texts.map((text) => html("p", {}, sentence(text)));

export function readingAdvice({ advice = [], unread, confidence }, needsReview) {
  const percent = Math.min(Math.floor(100 * confidence), MOST_SURE);
  const chance = confidence !== undefined && `The chance that it was read exactly is ${percent}%.`;
  return [
    needsReview && message("unsure", "Compare the reading with the photo", paragraphs(advice)),
    unreadMessage(unread),
    chance && html("p", { class: "aside" }, chance),
  ];
}

export const unreadMessage = (unread = []) =>
  unread.length > 0 && message("unsure", "Not everything was read", paragraphs(unread));
