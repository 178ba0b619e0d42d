// The small digits of a position, and the marks of its slips. The engine says where each belongs.

import { UNIT, hatching, inCells, rings, sign } from "../board/drawing.js";
import { svg } from "../dom.js";
import { cellsOf, isWhite, makeGrid, sizeOf, symbolOf } from "../grids.js";

const OPTION_TYPE = 0.89; // In sides of an option's square, as in the engine's own marks.
const CROWDED_TYPE = 1.25;
const LEGIBLE_TYPE = 0.25; // In cells: as in a plain 9×9.

export const isEmpty = (game, [row, col]) =>
  !game.givens[row][col] && !game.entries[row][col] && isWhite(game, [row, col]);

/** Every cell's options. A large grid has thousands, so only the cells that change are redrawn. */
export class OptionSigns {
  #drawn = new Map();

  constructor(layer) {
    this.layer = layer;
  }

  /**
   * The player's pencil marks, and any `options` beside them. None without `facts`, and none in
   * the `covered` cells, where a hint draws its own.
   */
  show(game, facts, options, covered) {
    const hidden = new Set(covered.map(String));
    const isShown = (cell) => isEmpty(game, cell) && !hidden.has(`${cell}`);
    const noted = makeGrid(...sizeOf(game), () => []);
    for (const [row, col, digit] of game.notes) {
      if (facts?.places[digit - 1]) noted[row][col].push(digit);
    }
    const wanted = new Map();
    for (const [row, col] of facts ? cellsOf(game.givens).filter(isShown) : []) {
      const notes = noted[row][col];
      const others = (options?.[row][col] ?? []).filter((digit) => !notes.includes(digit));
      if (!notes.length && !others.length) continue;
      const key = `${[row, col]} ${notes} ${others}`;
      const draw = (kind) => (digit) => optionSign(game, facts, [row, col, digit], kind);
      const group = () => svg("g", {}, notes.map(draw("noted")), others.map(draw("pencil")));
      wanted.set(key, this.#drawn.get(key) ?? this.layer.appendChild(group()));
    }
    for (const [key, group] of this.#drawn) if (!wanted.has(key)) group.remove();
    this.#drawn = wanted;
  }
}

/** The cursor's cell shows what was struck from it, so that it can be given back. */
export function struckSigns(game, facts, cell) {
  const here = game.struck.filter(
    ([row, col, digit]) => `${[row, col]}` === `${cell}` && facts.places[digit - 1],
  );
  const slash = (option) => {
    const { x, y, width } = square(facts, option);
    const [inset, length] = [0.15 * width, 0.7 * width];
    return svg("path", {
      class: "slash",
      d: `M${x + inset} ${y + width - inset}l${length} -${length}`,
    });
  };
  return (
    isEmpty(game, cell) &&
    here.map((each) => [optionSign(game, facts, each, "struck"), slash(each)])
  );
}

/** The options whose middles lie within `reach` squares of this point, the nearest first. */
export function optionsNear(facts, [x, y], reach) {
  const [row, col] = [Math.floor(y), Math.floor(x)];
  const placed = facts.places.map(([across, down], index) => ({
    option: [row, col, index + 1],
    gap: Math.max(Math.abs(x - col - across), Math.abs(y - row - down)) / facts.size,
  }));
  return placed
    .filter(({ gap }) => gap <= reach)
    .sort((one, other) => one.gap - other.gap)
    .map(({ option }) => option);
}

export const aimedOption = (facts, option) =>
  svg("rect", { class: "aimed", rx: 4, ...square(facts, option) });

export function slipMarks(slips) {
  const cells = (kind) => slips.filter((slip) => slip.kind === kind).flatMap((slip) => slip.cells);
  return [
    hatching(cells("no-place"), "wrong"),
    inCells(cells("no-option"), "pen wrong", "m30 30 40 40m0-40-40 40"),
    rings(cells("clash"), "wrong pen"),
  ];
}

function optionSign(game, facts, [row, col, digit], kind) {
  const [x, y] = facts.places[digit - 1];
  return sign(symbolOf(game, digit), col + x, row + y, optionType(game, facts), kind);
}

/** Under a cage's target the squares are low, but single figures have room to outgrow them. */
function optionType(game, { places, size }) {
  const most = symbolOf(game, places.length).length > 1 ? OPTION_TYPE : CROWDED_TYPE;
  return Math.max(size * OPTION_TYPE, Math.min(size * most, LEGIBLE_TYPE));
}

function square({ places, size }, [row, col, digit]) {
  const [x, y] = places[digit - 1];
  const side = size * UNIT;
  return {
    x: (col + x) * UNIT - side / 2,
    y: (row + y) * UNIT - side / 2,
    width: side,
    height: side,
  };
}
