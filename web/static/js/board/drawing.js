// A board as SVG: the server's scene of the grid, and the digits and marks that follow each move.
// Units and classes are the scene's, so its theme gives both their widths and colours.

import { fill, svg } from "../dom.js";
import { cellsOf, columnName, makeGrid, sizeOf, symbolOf } from "../grids.js";
import { sceneOf } from "./scenes.js";

export const UNIT = 100;
const FIGURE_HEIGHT = 0.72; // In ems.
const LABEL_TYPE = 0.6; // Of the strip that holds the labels.
const FRAME_REACH = 4; // How far the frame's line lies outside the grid.

/** An edge is the two cells beside it, in reading order. */
export function edgesOf(rows, cols) {
  return cellsOf(makeGrid(rows, cols)).flatMap(([row, col]) => [
    ...(col + 1 < cols
      ? [
          [
            [row, col],
            [row, col + 1],
          ],
        ]
      : []),
    ...(row + 1 < rows
      ? [
          [
            [row, col],
            [row + 1, col],
          ],
        ]
      : []),
  ]);
}

export function edgePath(edges, kind) {
  const side = ([[firstRow], [row, col]]) =>
    `M${col * UNIT} ${row * UNIT}${firstRow === row ? "v" : "h"}${UNIT}`;
  return svg("path", { class: kind, d: edges.map(side).join("") });
}

/** `shape` is path data from a cell's top left corner. */
export function inCells(cells, kind, shape = `h${UNIT}v${UNIT}h-${UNIT}z`) {
  const d = cells.map(([row, col]) => `M${col * UNIT} ${row * UNIT}${shape}`).join("");
  return svg("path", { class: kind, d });
}

export const hatching = (cells, kind) =>
  inCells(cells, `hatch ${kind}`, "m0 50 50-50m-50 100 100-100m-50 100 50-50");

export const rings = (cells, kind) =>
  inCells(cells, kind, "m9 50a41 41 0 1 0 82 0a41 41 0 1 0-82 0");

/** Path data for `inCells`: a square in the middle, whose `side` is in cells. */
export function centredSquare(side) {
  const [length, inset] = [side * UNIT, ((1 - side) * UNIT) / 2];
  return `m${inset} ${inset}h${length}v${length}h-${length}z`;
}

export function paper(puzzle) {
  const [rows, cols] = sizeOf(puzzle);
  return svg("rect", { class: "ground", width: cols * UNIT, height: rows * UNIT });
}

const bareScene = (puzzle) => ({
  shapes: inCells(cellsOf(puzzle.givens), "line thin"),
  digitAt: [0.5, 0.5],
  digitHeight: 0.5,
  side: 1,
});

/** The puzzle's scene. Until `onarrival` gets it, bare cells stand in. */
export const sceneNow = (puzzle, onarrival) => sceneOf(puzzle, onarrival) ?? bareScene(puzzle);

/** Text centred on a point. Lengths are in cells. */
export function sign(text, x, y, size, kind) {
  const fitted = size * UNIT * (text.length > 1 ? 0.8 : 1);
  const place = { x: x * UNIT, y: y * UNIT + (FIGURE_HEIGHT / 2) * fitted };
  return svg("text", { class: kind, "font-size": fitted, ...place }, text);
}

export const filledCells = (grid) => cellsOf(grid).filter(([row, col]) => grid[row][col]);

/** The givens and any entries, where the scene has room for them. */
export function digits(puzzle, { digitAt: [x, y], digitHeight }) {
  const size = digitHeight / FIGURE_HEIGHT;
  const signs = (grid, tone) =>
    filledCells(grid).map(([row, col]) =>
      sign(symbolOf(puzzle, grid[row][col]), col + x, row + y, size, `${tone} digit`),
    );
  return [signs(puzzle.givens, "given"), signs(puzzle.entries ?? [], "entry")];
}

/** The rows' numbers, then the columns' names, each on a strip `room` cells wide. */
export function labels(puzzle, [cursorRow, cursorCol], room) {
  const [rows, cols] = sizeOf(puzzle);
  const label = (text, x, y, lit) =>
    sign(text, x, y, LABEL_TYPE * room, lit ? "label lit" : "label");
  const strip = (width, height) =>
    svg("rect", { class: "strip", x: -room * UNIT, y: -room * UNIT, width, height });
  const [thickness, middle] = [room * UNIT - FRAME_REACH, -room / 2];
  return [
    [
      strip(thickness, (rows + 1 + room) * UNIT),
      puzzle.givens.map((_, row) => label(`${row + 1}`, middle, row + 0.5, row === cursorRow)),
    ],
    [
      strip((cols + 1 + room) * UNIT, thickness),
      puzzle.givens[0].map((_, col) =>
        label(columnName(puzzle, col), col + 0.5, middle, col === cursorCol),
      ),
    ],
  ];
}

/** A small picture of a puzzle, with its entries if it has any. */
export function thumbnail(puzzle, marks = null) {
  const [rows, cols] = sizeOf(puzzle);
  const viewBox = `-6 -6 ${cols * UNIT + 12} ${rows * UNIT + 12}`;
  const picture = svg("svg", { class: "board thumbnail", viewBox, "aria-hidden": "true" });
  const draw = (scene) =>
    fill(picture, paper(puzzle), scene.shapes.cloneNode(true), marks, digits(puzzle, scene));
  return draw(sceneNow(puzzle, draw));
}
