// What is said of a position, beside the keypad.

import { button, card, failure, message } from "../controls.js";
import { html } from "../dom.js";
import { counted } from "../grids.js";
import { newGameDialog } from "./new_game.js";

const MOST_SLIPS_TOLD = 4;

const line = (text) => html("p", {}, text);

/** `slips` and `mistakes` are null unless they were asked for. Nothing if there is nothing to say. */
export function statusCard({ fault, retry, isSolved, isFull, slips, mistakes }) {
  const say = (...words) => card(null, message(...words));
  if (fault) return card(null, failure("Not checked", fault, retry));
  if (isSolved) {
    return say(
      "good",
      "Solved",
      line("Every digit is right."),
      button("plus", "Another", newGameDialog),
    );
  }
  if (mistakes?.length) {
    const heading = `${counted(mistakes.length, "digit")} wrong`;
    return say("bad", heading, line("What differs from the solution is ringed."));
  }
  if (mistakes) return say("good", "Right so far", line("No digit differs from the solution."));
  if (slips?.length) {
    const more = slips.length - MOST_SLIPS_TOLD;
    const told = slips.slice(0, MOST_SLIPS_TOLD).map((slip) => line(slip.text));
    return say("bad", "Against the rules", told, more > 0 && line(`And ${more} more.`));
  }
  if (isFull) {
    return say(
      "unsure",
      "The grid is full, but not right",
      line("Errors or a hint will show where."),
    );
  }
  const limit = "A digit may still be wrong: Check will tell.";
  return slips && say("good", "No rule is broken", line(limit));
}
