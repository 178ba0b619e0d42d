"""Render training examples for all the networks into numbered, seeded shards."""

import argparse
import pickle
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from puzzlelens.vision.evidence.features import cell_ink, edge_profiles, ink_measures
from puzzlelens.vision.evidence.signs import OTHER, SIGN_INDEX
from puzzlelens.vision.grid.mesh import Mesh
from puzzlelens.vision.grid.straighten import straighten

from .synth.content import Content, random_content
from .synth.decoys import DECOYS, decoy_content
from .synth.fonts import Fonts, training_fonts
from .synth.handwriting import Samples, load_mnist
from .synth.scene import random_setup, render

SCENES_PER_SHARD = 250
CELLS_PER_GRID = 64
# Features lie within ±2 and are stored in a byte.
QUANTUM = 63


@dataclass
class Shard:
    """`pictures` hold grey pixels, lattices and decoy lattices. See the example makers below."""

    pictures: list[tuple[np.ndarray, list[np.ndarray], list[np.ndarray]]]
    cells: list[tuple[np.ndarray, ...]]
    edges: list[tuple[np.ndarray, np.ndarray]]


def load(folder: Path, part: str, pattern: str = "*") -> list:
    paths = sorted(folder.glob(f"{pattern}.{part}"))
    return [example for path in paths for example in pickle.loads(path.read_bytes())]


def save(folder: Path, name: str, shard: Shard) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for part, examples in vars(shard).items():
        draft = folder / f"{name}.draft"
        draft.write_bytes(pickle.dumps(examples))
        draft.replace(folder / f"{name}.{part}")


def shaken(nodes: np.ndarray, rng: np.random.Generator) -> Mesh:
    """The mesh with errors like the grid finder's."""
    cell = Mesh(nodes).cell_size
    error = rng.normal(0, rng.uniform(0.004, 0.025), nodes.shape) + rng.normal(0, 0.012, 2)
    if rng.random() < 0.25:
        # In a crumple or a shadow, a few nodes are much farther off.
        error += rng.normal(0, 0.07, nodes.shape) * (rng.random((*nodes.shape[:2], 1)) < 0.1)
    return Mesh((nodes + error * cell).astype(np.float32))


def cell_example(
    pixels: np.ndarray, mesh: Mesh, content: Content, rng: np.random.Generator
) -> tuple[np.ndarray, ...]:
    """Some cells' ink, their signs, whether each is a player's entry, and their ink measures."""
    flat = straighten(pixels, mesh)
    ink = cell_ink(flat)
    shown = np.where(content.givens != "", content.givens, content.entries).ravel()
    signs = np.array([SIGN_INDEX.get(sign, SIGN_INDEX[OTHER]) for sign in shown])
    # Empty cells are plentiful and mostly easy.
    kept = np.flatnonzero((signs > 0) | (rng.random(len(signs)) < 0.45))
    kept = rng.permutation(kept)[:CELLS_PER_GRID]
    entered = (content.entries != "").ravel()
    return _quantised(ink[kept]), signs[kept], entered[kept], ink_measures(flat, ink)[kept]


def edge_example(
    pixels: np.ndarray, nodes: np.ndarray, content: Content, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Edge profiles and their labels: 1 for a wall, 0 for none, -1 for no edge in sight."""
    turns = int(rng.integers(4))
    nodes, blocks = np.rot90(nodes, turns), np.rot90(content.blocks, turns)
    if rng.random() < 0.5:
        nodes, blocks = nodes[::-1], blocks[::-1]
    along_rows, along_cols = Content(blocks, blocks, blocks).walls
    rows, cols = blocks.shape
    top = left = 0
    if rng.random() < 0.25:
        # A part, as when the picture cuts the grid: its outer edges need not be walls.
        top, left = rng.integers(0, rows - 2), rng.integers(0, cols - 2)
        rows, cols = rng.integers(3, rows - top + 1), rng.integers(3, cols - left + 1)
    mesh = shaken(nodes[top : top + rows + 1, left : left + cols + 1], rng)
    labels = np.full((2, rows + 1, cols + 1), -1, np.int8)
    labels[0, :, :-1] = along_rows[top : top + rows + 1, left : left + cols]
    labels[1, :-1, :] = along_cols[top : top + rows, left : left + cols + 1]
    labels[:, ((mesh.nodes < 0) | (mesh.nodes > pixels.shape[1::-1])).any(-1)] = -1
    return _quantised(edge_profiles(straighten(pixels, mesh))), labels


def _quantised(features: np.ndarray) -> np.ndarray:
    return (features * QUANTUM).round().astype(np.int8)


def render_shard(number: int, fonts: Fonts, mnist: Samples) -> Shard:
    shard = Shard([], [], [])
    for index in range(SCENES_PER_SHARD):
        rng = np.random.default_rng([number, index])
        choice = rng.random()
        decoy = str(rng.choice(DECOYS)) if choice < 0.04 else None
        content = decoy_content(decoy, rng) if decoy else random_content(rng)
        subject = None if choice > 0.97 else content
        scene = render(
            subject, random_setup(rng, fonts, subject), fonts, rng, mnist=mnist, decoy=decoy
        )
        shard.pictures.append(
            (
                cv2.cvtColor(scene.pixels, cv2.COLOR_RGB2GRAY),
                [grid.nodes for grid in scene.grids if not grid.decoy],
                [grid.nodes for grid in scene.grids if grid.decoy],
            )
        )
        if subject is None:
            continue
        nodes = scene.grids[0].nodes
        shard.cells.append(cell_example(scene.pixels, shaken(nodes, rng), content, rng))
        if not decoy:
            shard.edges += [edge_example(scene.pixels, nodes, content, rng) for _ in range(2)]
    return shard


def render_cells(number: int, fonts: Fonts, mnist: Samples) -> Shard:
    """Small grids on bare pages: several times quicker, when only cells are wanted."""
    shard = Shard([], [], [])
    for index in range(SCENES_PER_SHARD):
        rng = np.random.default_rng([number, index])
        content = random_content(rng, played=0.65).corner(8)
        setup = random_setup(rng, fonts, content, cells=(16, 48), worst_blur=0.075)
        setup = replace(setup, margins=(0.3,) * 4, neighbours="none", clutter=0)
        scene = render(content, setup, fonts, rng, mnist=mnist)
        mesh = shaken(scene.grids[0].nodes, rng)
        shard.cells.append(cell_example(scene.pixels, mesh, content, rng))
    return shard


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--mnist", type=Path, required=True, help="folder of MNIST's idx files")
    parser.add_argument("--cells-only", action="store_true")
    options = parser.parse_args()
    make = render_cells if options.cells_only else render_shard
    cv2.setNumThreads(1)
    fonts, mnist = training_fonts(), load_mnist(options.mnist)
    for number in range(options.first, options.last + 1):
        save(options.folder, f"synthetic-{number:03}", make(number, fonts, mnist))
        print(f"shard {number}", flush=True)


if __name__ == "__main__":
    main()
