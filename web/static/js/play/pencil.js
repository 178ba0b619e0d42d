// The small digits of a position, and the marks of its slips. The engine says where each belongs.

import { UNIT, hatching, inCells, rings, sign } from "../board/drawing.js";
import { svg } from "../dom.js";
import { cellsOf, isWhite, symbolOf } from "../grids.js";

const OPTION_TYPE = 0.89; // In sides of an option's square, as in the engine's own marks.

export const isEmpty = (game, [row, col]) =>
  !game.givens[row][col] && !game.entries[row][col] && isWhite(game, [row, col]);

/** Every cell's options. A large grid has thousands, so only the cells that change are redrawn. */
export class OptionSigns {
  #drawn = new Map();

  constructor(layer) {
    this.layer = layer;
  }

  /** None without `facts`, and none in the `covered` cells, where a hint draws its own. */
  show(game, facts, covered) {
    const hidden = new Set(covered.map(String));
    const isShown = (cell) => isEmpty(game, cell) && !hidden.has(`${cell}`);
    const wanted = new Map();
    for (const [row, col] of facts ? cellsOf(game.givens).filter(isShown) : []) {
      const digits = facts.options[row][col];
      const key = `${[row, col]} ${digits} ${facts.places} ${game.symbols}`;
      const draw = (digit) => optionSign(game, facts, [row, col, digit], "pencil");
      wanted.set(
        key,
        this.#drawn.get(key) ?? this.layer.appendChild(svg("g", {}, digits.map(draw))),
      );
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
  return sign(symbolOf(game, digit), col + x, row + y, facts.size * OPTION_TYPE, kind);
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
