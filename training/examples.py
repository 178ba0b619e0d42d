"""A seeded shard of scenes, cut into examples for every network."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from puzzlelens.vision.evidence.features import (
    CORNER_CELL,
    NUMBER_CELL,
    grounds,
    number_crops,
)
from puzzlelens.vision.grid.mesh import Mesh
from puzzlelens.vision.grid.straighten import CELL, MARGIN, straighten

from .labels import (
    CHANNELS,
    PRESENT,
    SIGN,
    UNKNOWN,
    channel,
    grid_labels,
    number_labels,
    outside_labels,
)
from .lattice_examples import lattice_example
from .materials import Materials
from .synth.content import Content
from .synth.decoys import DECOYS, decoy_content
from .synth.invent import random_content, small_print_content
from .synth.legibility import is_legible
from .synth.page import Drawn
from .synth.paint import log_uniform
from .synth.scene import Scene, Setup, random_setup, render

Rng = np.random.Generator
Example = tuple[np.ndarray, ...]

SCENES_PER_SHARD = 50
PHOTOS_PER_SHARD = 2
SMALL_PRINTS_PER_SHARD = 50
LATTICE_CROPS = 4
CORNER_SHARE = 0.6
# A network is trained on this many cells each way, padded where a grid has fewer.
WINDOW = 9
# Training goes this far past what is legible. A few hopeless pictures teach it to be unsure; more
# would drown the lesson of the others.
SLACK, HOPELESS_KEPT = 1.1, 0.03


def shard(materials: Materials, seed: int, number: int) -> dict[str, list[np.ndarray]]:
    """For "grids", "lattices" and "numbers": each part of their examples, stacked."""
    examples: dict[str, list[Example]] = defaultdict(list)
    for index in range(SCENES_PER_SHARD):
        rng = np.random.default_rng([seed, number, index])
        # A bare page is several times quicker to make, and does for all but finding the grid.
        is_bare = index % 5 < 2
        scene = _scene(materials, is_bare, rng)
        grey = cv2.cvtColor(scene.pixels, cv2.COLOR_RGB2GRAY)
        crops = 1 if is_bare else LATTICE_CROPS
        examples["lattices"] += [lattice_example(grey, scene.grids, rng) for _ in range(crops)]
        if scene.grids:
            examples["grids"].append(_window(scene, rng))
            examples["numbers"] += _numbers(grey, scene.grids[0], rng)
        if not scene.grids or (not is_bare and rng.random() < 0.06):
            examples["grids"].append(_phantom(scene, rng))
    rng = np.random.default_rng([seed, number])
    for index in rng.permutation(len(materials.photos))[:PHOTOS_PER_SHARD]:
        photo = materials.photos[index]
        examples["grids"].append(
            _window(Scene(photo.pixels, [Drawn(photo.content, photo.nodes)]), rng)
        )
    for _ in range(SMALL_PRINTS_PER_SHARD):
        content = small_print_content(rng)
        setup = _bare(_setup(materials, content, rng, largest_cell=84))
        scene = render(content, setup, materials.fonts, rng, writers=materials.writers)
        grey = cv2.cvtColor(scene.pixels, cv2.COLOR_RGB2GRAY)
        examples["numbers"] += _numbers(grey, scene.grids[0], rng)
    return {
        name: [*map(np.stack, zip(*some, strict=True))] for name, some in examples.items() if some
    }


def _scene(materials: Materials, is_bare: bool, rng: Rng) -> Scene:
    choice = rng.random()
    decoy = str(rng.choice(DECOYS)) if choice < 0.04 else None
    content = decoy_content(decoy, rng) if decoy else random_content(rng)
    subject = None if choice > 0.96 and not is_bare else content.corner(11) if is_bare else content
    setup = _setup(materials, subject, rng)
    if is_bare:
        setup = _bare(setup)
    elif subject and min(subject.shape) > 5 and rng.random() < 0.08:
        margins = np.where(
            rng.permutation(4) < rng.integers(1, 3), rng.uniform(-2, -0.2, 4), setup.margins
        )
        setup = replace(setup, margins=tuple(margins))
    return render(subject, setup, materials.fonts, rng, writers=materials.writers, decoy=decoy)


def _bare(setup: Setup) -> Setup:
    return replace(setup, margins=(0.6,) * 4, neighbours="none", clutter=0)


def _setup(
    materials: Materials, content: Content | None, rng: Rng, largest_cell: int = 60
) -> Setup:
    # A printed answer may be tiny.
    cells = (10, 16) if rng.random() < 0.05 else (16, largest_cell)
    # Each app has its own way to set entries apart, and there are many to learn.
    is_played = bool(content and (content.entries != "").any())
    on_screen = rng.random() < (0.5 if is_played else 0.27)
    is_any = rng.random() < HOPELESS_KEPT
    while True:
        setup = random_setup(rng, materials.fonts, content, cells=cells, on_screen=on_screen)
        if not content or is_any or is_legible(setup, content, SLACK):
            return setup


def shaken(nodes: np.ndarray, rng: Rng) -> Mesh:
    """The mesh with errors like the grid finder's."""
    cell = Mesh(nodes).cell_size
    error = rng.normal(0, rng.uniform(0.003, 0.022), nodes.shape)
    error += rng.normal(0, 0.04 if rng.random() < 0.1 else 0.012, 2)
    if rng.random() < 0.25:
        # In a crumple or a shadow, a few nodes are much farther off.
        error += rng.normal(0, 0.07, nodes.shape) * (rng.random((*nodes.shape[:2], 1)) < 0.1)
    if rng.random() < 0.15:
        # So is a frame that is heavy, doubled, or not drawn.
        for edge in (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]):
            error[edge] += rng.normal(0, 0.04, 2)
    return Mesh((nodes + error * cell).astype(np.float32))


def _window(scene: Scene, rng: Rng) -> Example:
    """Mostly the whole grid, but also a part of it, or a mesh that runs past its frame."""
    subject, *others = scene.grids
    mesh, choice = Mesh(subject.nodes.astype(np.float32)), rng.random()
    seen = _in_sight(scene, mesh)
    lines = []
    for axis in (0, 1):
        visible = np.flatnonzero(seen.mean(1 - axis) >= min(0.3, seen.mean()))
        first, last = int(visible[0]), int(visible[-1]) + 1
        if choice < 0.13:
            first, last = first - rng.choice([0, 0, 0, 1, 2]), last + rng.choice([0, 0, 1, 2])
        elif choice < 0.2 and last - first > 4:
            first, last = first + rng.integers(2), last - rng.integers(2)
        slack = max(last - first - WINDOW, 0)
        first += rng.choice([0, slack, rng.integers(slack + 1)])
        lines.append(np.arange(first, min(first + WINDOW, last) + 1))
    window = shaken(mesh.locate(*lines), rng)
    if subject.content.gaps:
        # Between separate boxes no lines cross, so the nodes there are guesses.
        window = shaken(window.nodes + rng.normal(0, 0.04 * window.cell_size, 2), rng)
    labels = outside_labels((mesh.rows + 4, mesh.cols + 4))
    labels[:, 2:-2, 2:-2] = grid_labels(subject.content, scene.style, bool(subject.decoy))
    labels = labels[:, lines[0][:-1] + 2][:, :, lines[1][:-1] + 2]
    labels[:PRESENT, ~_in_sight(scene, window)] = UNKNOWN
    labels[channel("outside"), _on_puzzles(others, window)] = UNKNOWN
    return _padded(scene, window, labels)


def _phantom(scene: Scene, rng: Rng) -> Example:
    """A lattice where there is none, or one that follows a grid's boxes or its pencil marks."""
    rows, cols = rng.integers(3, WINDOW + 1, 2)
    if scene.grids and rng.random() < 0.7:
        mesh, pitch = (
            Mesh(scene.grids[0].nodes.astype(np.float32)),
            rng.choice([1 / 3, 1 / 3, 1 / 2, 2, 3]),
        )
        rows, cols = (
            max(min(n, int(most / pitch)), 2) for n, most in ((rows, mesh.rows), (cols, mesh.cols))
        )
        window = shaken(mesh.locate(np.arange(rows + 1) * pitch, np.arange(cols + 1) * pitch), rng)
        return _padded(scene, window, outside_labels((rows, cols)))
    step = log_uniform(rng, 10, 45) * np.exp(1j * rng.normal(0, 0.3))
    places = (
        np.arange(cols + 1) - cols / 2 + 1j * (np.arange(rows + 1)[:, None] - rows / 2)
    ) * step
    middle = rng.uniform(0.3, 0.7, 2) * scene.pixels.shape[1::-1]
    window = shaken(np.dstack([places.real, places.imag]) + middle, rng)
    labels = outside_labels((rows, cols))
    labels[channel("outside"), _on_puzzles(scene.grids, window)] = UNKNOWN
    return _padded(scene, window, labels)


def _middles(mesh: Mesh) -> np.ndarray:
    return mesh.locate(np.arange(mesh.rows) + 0.5, np.arange(mesh.cols) + 0.5)


def _in_sight(scene: Scene, mesh: Mesh) -> np.ndarray:
    middles = _middles(mesh)
    return ((middles > 0) & (middles < scene.pixels.shape[1::-1])).all(-1)


def _on_puzzles(grids: list[Drawn], mesh: Mesh) -> np.ndarray:
    middles, covered = _middles(mesh), np.zeros((mesh.rows, mesh.cols), bool)
    for grid in (grid for grid in grids if not grid.decoy):
        outline = Mesh(grid.nodes).corners.astype(np.float32)
        for cell in np.ndindex(covered.shape):
            covered[cell] |= cv2.pointPolygonTest(outline, middles[cell].tolist(), False) > 0
    return covered


def _padded(scene: Scene, window: Mesh, labels: np.ndarray) -> Example:
    """Its pixels, their levels, its cells' grounds, and its labels."""
    flat = straighten(scene.pixels, window)
    mean, spread = flat.levels
    pixels = np.full((WINDOW * CELL + 2 * MARGIN,) * 2 + (3,), round(mean), np.uint8)
    pixels[: flat.pixels.shape[0], : flat.pixels.shape[1]] = flat.pixels
    whole = np.full((CHANNELS, WINDOW, WINDOW), UNKNOWN, np.int8)
    whole[PRESENT] = 0
    whole[:, : window.rows, : window.cols] = labels
    padding = (0, WINDOW - window.rows), (0, WINDOW - window.cols), (0, 0)
    tones = np.pad(grounds(flat, labels[SIGN] <= 0), padding)
    return pixels, np.array([mean, spread], np.float32), tones, whole


def _numbers(grey: np.ndarray, grid: Drawn, rng: Rng) -> Iterator[Example]:
    """Every cell with small print, and some without."""
    content = grid.content
    if grid.decoy or not (content.has_small_print or rng.random() < 0.1):
        return
    mesh = shaken(grid.nodes, rng)
    wanted = rng.random(content.shape) < 0.08
    for cell in (*content.targets, *content.sums):
        wanted[cell] = True
    inside = ((mesh.nodes > -2) & (mesh.nodes < np.array(grey.shape[::-1]) + 2)).all(-1)
    cells = np.argwhere(wanted & inside[:-1, :-1] & inside[1:, 1:])
    is_close = not content.sums and rng.random() < CORNER_SHARE
    crops = number_crops(grey, mesh, 1, cells, CORNER_CELL if is_close else NUMBER_CELL)
    for crop, (row, col) in zip(crops, cells.tolist(), strict=True):
        yield crop, np.array(number_labels(content, (row, col)), np.int8)
