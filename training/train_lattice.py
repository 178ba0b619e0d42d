"""Train the network that marks lattice nodes, cell centres, grid areas and cell sizes."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from puzzlelens.vision.grid.mesh import Mesh
from puzzlelens.vision.grid.survey import local_contrast

from . import shards
from .fit import Losses, conv, fit, parse_options
from .synth.paint import log_uniform

CROP = 160
STRIDE = 4
BATCH = 12
# Below this many pixels to a cell, a grid is only marked as an area to look at more closely.
FINEST_CELL = 7.5


class LatticeNet(nn.Module):
    """A small U-Net. It gives four maps at a quarter of the picture's size."""

    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(conv(1, 16, 4, 2), conv(16, 24, 4, 2), conv(24, 24))
        self.eighth = nn.Sequential(conv(24, 40, 3, 2), conv(40, 40))
        self.sixteenth = nn.Sequential(
            conv(40, 56, 3, 2), conv(56, 56), conv(56, 56, spread=2), conv(56, 40, 1)
        )
        self.up_eighth = nn.Sequential(conv(40, 40), conv(40, 24, 1))
        self.up_quarter = conv(24, 24)
        self.head = nn.Conv2d(24, 4, 3, padding=1)

    def forward(self, picture: Tensor) -> Tensor:
        quarter = self.quarter(picture)
        eighth = self.eighth(quarter)
        eighth = self.up_eighth(eighth + _doubled(self.sixteenth(eighth)))
        return self.head(self.up_quarter(quarter + _doubled(eighth)))


def _doubled(maps: Tensor) -> Tensor:
    return functional.interpolate(maps, scale_factor=2.0)


def example(picture: tuple, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """A crop at a random scale, and its four target maps followed by two loss weights."""
    grey, lattices, decoys = picture
    cell = Mesh((lattices + decoys)[0]).cell_size if lattices or decoys else 30
    wanted = log_uniform(rng, 3, 8) if rng.random() < 0.07 else log_uniform(rng, 8, 72)
    scale = min(wanted / cell, 3)
    # The surround lets contrast be evened out as in a whole picture.
    surround = 24
    size = np.array(grey.shape[::-1]) * scale
    corner = rng.uniform(np.minimum(-20, size - CROP), np.maximum(size - CROP + 20, 0))
    low = np.maximum((corner - surround) / scale, 0).astype(int)
    high = ((corner + CROP + surround) / scale).astype(int)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    part = grey[low[1] : high[1], low[0] : high[0]]
    part = cv2.resize(part, None, fx=scale, fy=scale, interpolation=method)
    part = local_contrast(255 - part if rng.random() < 0.04 else part)
    shift = np.round(corner - low * scale).astype(int)
    crop = np.pad(part, 2 * CROP)[shift[1] + 2 * CROP :, shift[0] + 2 * CROP :][:CROP, :CROP]

    def placed(nodes: np.ndarray) -> Mesh:
        return Mesh((((nodes - low) * scale - shift) / STRIDE).astype(np.float32))

    targets = _targets([placed(nodes) for nodes in lattices], [placed(nodes) for nodes in decoys])
    inside = np.pad(np.ones_like(part), 2 * CROP)[shift[1] + 2 * CROP :, shift[0] + 2 * CROP :]
    inside = inside[2:CROP:STRIDE, 2:CROP:STRIDE]
    targets[1:3] *= inside
    targets[0] *= cv2.dilate(inside, np.ones((5, 5)))
    turns, mirrored = rng.integers(4), rng.choice([1, -1])
    return tuple(np.rot90(maps, turns, (1, 2))[:, ::mirrored] for maps in (crop[None], targets))


def _targets(meshes: list[Mesh], decoys: list[Mesh]) -> np.ndarray:
    side = CROP // STRIDE
    targets = np.zeros((6, side, side), np.float32)
    nodes, centres, area, size, point_weight, area_weight = targets
    point_weight[:] = area_weight[:] = 1
    for mesh in [*decoys, *meshes]:
        inside = np.zeros((side, side), np.uint8)
        cv2.fillPoly(inside, [((mesh.outline - 0.5) * 16).astype(np.int32)], 1, shift=4)
        around = cv2.dilate(inside, np.ones((3, 3))) > 0
        if mesh in decoys:
            # Other lattices may be marked or not: they are turned away when they are read.
            point_weight[around] = area_weight[around] = 0
            continue
        area[inside > 0] = 1
        size[inside > 0] = np.log2(mesh.cell_size * STRIDE / 24)
        if min(mesh.cell_shape) * STRIDE < FINEST_CELL:
            point_weight[around] = 0
        spread = float(np.clip(0.11 * mesh.cell_size, 0.6, 1.3))
        middles = mesh.locate(np.arange(mesh.rows) + 0.5, np.arange(mesh.cols) + 0.5)
        nodes += _spots(mesh.nodes, spread, side)
        centres += _spots(middles, max(spread, 0.13 * mesh.cell_size), side)
    targets[:2] = targets[:2].clip(0, 1)
    return targets


def _spots(points: np.ndarray, spread: float, side: int) -> np.ndarray:
    distances = (points.reshape(-1, 2, 1) - np.arange(side) - 0.5) / spread
    bells = np.exp(-0.5 * np.minimum(distances**2, 40))
    return bells[:, 1].T @ bells[:, 0]


def main() -> None:
    options = parse_options(__doc__, steps=13_000)
    pictures = shards.load(options.shards, "pictures")
    net = LatticeNet().to(memory_format=torch.channels_last)

    def losses(rng: np.random.Generator) -> Losses:
        batch = [example(pictures[i], rng) for i in rng.integers(len(pictures), size=BATCH)]
        crops, targets = (torch.from_numpy(np.stack(part)) for part in zip(*batch, strict=True))
        maps = net(crops.contiguous(memory_format=torch.channels_last))
        errors = functional.binary_cross_entropy_with_logits(
            maps[:, :3], targets[:, :3], reduction="none"
        )
        errors = (
            errors - torch.special.entr(targets[:, :3]) - torch.special.entr(1 - targets[:, :3])
        )
        size_errors = functional.smooth_l1_loss(
            maps[:, 3], targets[:, 3], reduction="none", beta=0.3
        )
        return {
            "nodes": 10 * (errors[:, 0] * targets[:, 4]).mean(),
            "centres": 10 * (errors[:, 1] * targets[:, 4]).mean(),
            "area": 0.7 * (errors[:, 2] * targets[:, 5]).mean(),
            "size": 0.3 * (size_errors * targets[:, 2]).mean(),
        }

    fit(net, losses, torch.zeros(1, 1, CROP, CROP), [2, 3], options)


if __name__ == "__main__":
    main()
