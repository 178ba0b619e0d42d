// What the engine says of a draft, in words and as marks.

import { edgePath, inCells, rings, sign } from "../board/drawing.js";
import { parseMarks } from "../dom.js";
import { cellsOf, counted, kindOf } from "../grids.js";
import { hasFreeWalls, isBlank } from "./drafts.js";

// Past this many, the cells in which two solutions differ are no help in finding what is missing.
const MOST_DIFFERING = 12;

const FIRST_STEPS = {
  cages: "Choose Cages, drag across the cells of one, and enter its target.",
  less: "Choose Signs, and tap between two cells. Enter any givens too.",
  black: "Choose Black, and tap the black cells. Then choose Sums.",
};

/** The mood, heading and details, and whether the blocks are valid. */
export function verdictWords(verdict, loose, draft) {
  if (["invalid-puzzle", "limit"].includes(verdict.fault?.code)) {
    return { mood: "unsure", heading: "Not valid yet", text: verdict.fault.message };
  }
  if (verdict.fault) return { mood: "bad", heading: "Not checked", text: verdict.fault.message };
  if (isBlank(draft)) {
    const first = hasFreeWalls(draft) ? "Draw the heavy lines, then tap" : "Tap";
    const text = FIRST_STEPS[kindOf(draft).clueKeys[0]] ?? `${first} a cell and enter its given.`;
    return { mood: "plain", heading: "An empty board", text };
  }
  if (verdict.open) {
    const text = `${counted(verdict.open, "cage has", "cages have")} a ? for a target.`;
    return { mood: "unsure", heading: "Targets missing", text };
  }
  if (!verdict.valid_blocks) {
    return { mood: "unsure", heading: "Blocks not valid yet", text: verdict.text };
  }
  if (loose.length) {
    const text = `Finish or erase the ${counted(loose.length, "dashed line")} within a block.`;
    return { mood: "unsure", heading: "Blocks not valid yet", text };
  }
  const [mood, heading, text] = {
    unique: ["good", "One solution", ""],
    multiple: ["unsure", "Several solutions", verdict.text],
    none: ["bad", "No solution", verdict.text],
    unknown: ["unsure", "Not solved in time", ""],
  }[verdict.status];
  const blocks = kindOf(verdict).blocks === "drawn" ? "The blocks are valid. " : "";
  return { mood, heading, text: blocks + text, isValid: true };
}

export function verdictMarks(verdict, loose) {
  const { blocks, clash, differing = [], valid_blocks: isValid } = verdict;
  const faulty = (clash?.blocks ?? []).map((block) =>
    cellsOf(blocks).filter(([row, col]) => blocks[row][col] === block),
  );
  const size = (cells) =>
    sign(`${cells.length}`, cells[0][1] + 0.23, cells[0][0] + 0.21, 0.27, "doubt");
  const query = ([row, col]) => sign("?", col + 0.5, row + 0.5, 0.45, "doubt");
  return {
    under: inCells(faulty.flat(), "unfinished"),
    over: [
      verdict.marks && parseMarks(verdict.marks),
      edgePath(loose, "loose wrong"),
      !isValid && faulty.map(size),
      rings(clash?.givens ?? [], "wrong pen"),
      differing.length <= MOST_DIFFERING && differing.map(query),
    ],
  };
}
