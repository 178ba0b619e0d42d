// The likely answers to each sort of doubt. An answer is its text, and the change that it makes.

import { symbolOf } from "../grids.js";
import {
  OPERATOR_SIGNS,
  cageAt,
  hasCages,
  setBlack,
  setCageEdge,
  setOperator,
  setRunTarget,
  setSign,
  setTarget,
} from "./clues.js";
import { DIGITS, setDigit, setWall, settling } from "./drafts.js";

const OPERATORS = { ...OPERATOR_SIGNS, "": "None" };
const UPRIGHT_SIGNS = { "<": "∧", ">": "∨" };

export function answersTo(doubt, draft) {
  const { what, cell, edge, read, or } = doubt;
  const values = [...new Set([read, or ?? read])];
  const offer = (among, text, change) =>
    among.map((value) => [text(value), (now) => change(now, value)]);
  const either = [read, 1 - read];
  const asRead = (text) => [text, (now) => ({ doubts: settling(now, doubt) })];
  if (DIGITS.includes(what)) return digitAnswers(doubt, draft);
  switch (what) {
    case "wall": {
      const set = hasCages(draft) ? setCageEdge : setWall;
      return offer(
        either,
        (is) => (is ? "Line" : "No line"),
        (now, is) => set(now, edge, Boolean(is)),
      );
    }
    case "black":
      return offer(
        either,
        (is) => (is ? "Black" : "White"),
        (now, is) => setBlack(now, cell, is),
      );
    case "sign": {
      const isUpright = edge[0][1] === edge[1][1];
      const text = (sign) => (isUpright ? UPRIGHT_SIGNS[sign] : sign) || "None";
      return offer([...new Set([...values, "<", ">", ""])], text, (now, sign) =>
        setSign(now, edge, sign),
      );
    }
    case "operator": {
      const among = or === null ? [...new Set([read, ...Object.keys(OPERATORS)])] : values;
      return offer(
        among,
        (op) => OPERATORS[op],
        (now, op) => setOperator(now, cell, op),
      );
    }
    case "target": {
      // No cage is without a target, so "none here" leaves the cage's as it is.
      const isHead = `${cageAt(draft, cell)?.cells[0]}` === `${cell}`;
      const none = values.includes(0) && !isHead ? [asRead("None")] : [];
      return [...offer(values.filter(Boolean), String, numberSetter(doubt)), ...none];
    }
    case "across":
    case "down":
      return offer(values, (sum) => `${sum || "None"}`, numberSetter(doubt));
    case "ink": {
      const dismiss = (now) => ({ doubts: now.doubts.filter((each) => each.what !== what) });
      return [["The ringed marks are no clues", dismiss]];
    }
    default:
      return [asRead("As read")];
  }
}

/** For a doubt whose answer may be any number, the change that a number makes. */
export function numberSetter({ what, cell }) {
  const setSum = (draft, sum) => setRunTarget(draft, what, cell, sum);
  return {
    target: (draft, target) => setTarget(draft, cell, target),
    across: setSum,
    down: setSum,
  }[what];
}

/** Empty is always among them. */
function digitAnswers({ what, cell, read, or }, draft) {
  const digits = [...new Set([read, or])].filter(Boolean);
  const answer = (digit, kind, prefix = "") => [
    digit ? prefix + symbolOf(draft, digit) : "Empty",
    (now) => setDigit(now, cell, digit, kind),
  ];
  const written = draft.entries[cell[0]][cell[1]] || (digits.length === 1 && digits[0]);
  if (what === "entry" || !written) return [...digits, 0].map((digit) => answer(digit, what));
  // What is no given may still be a digit: the player's own.
  const printed = digits.map((digit) => answer(digit, "given", "Given "));
  return [...printed, answer(written, "entry", "Written "), answer(0, "given")];
}
