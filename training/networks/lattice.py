"""The network that marks lattice nodes, cell centres, grid areas and cell sizes."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..lattice_examples import CONTRAST_UNIT, SIZE_UNIT, TARGET_UNIT
from .parts import Losses, conv, flag_errors, posed, random_poses


class LatticeNet(nn.Module):
    """A small U-Net. It gives four maps at a quarter of the picture's size."""

    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(conv(1, 16, 4, 2), conv(16, 32, 3, 2))
        self.eighth = nn.Sequential(conv(32, 48, 3, 2), conv(48, 48))
        self.sixteenth = nn.Sequential(
            conv(48, 64, 3, 2), conv(64, 64), conv(64, 64, spread=2), conv(64, 64), conv(64, 48, 1)
        )
        self.up_eighth = conv(48, 32)
        self.up_quarter = conv(32, 16)
        self.head = nn.Conv2d(16, 4, 3, padding=1)

    def forward(self, contrast: Tensor) -> Tensor:
        quarter = self.quarter(contrast)
        eighth = self.eighth(quarter)
        eighth = self.up_eighth(eighth + _doubled(self.sixteenth(eighth)))
        return self.head(self.up_quarter(quarter + _doubled(eighth)))

    def losses(self, crops: Tensor, targets: Tensor) -> Losses:
        poses = random_poses(crops, 7 / 8)
        crops, targets = posed(crops[:, None], poses), posed(targets, poses) / TARGET_UNIT
        maps, chances = self(crops / CONTRAST_UNIT).float(), targets[:, :3]
        least = torch.special.entr(chances) + torch.special.entr(1 - chances)
        errors = flag_errors(maps[:, :3], chances) - least
        sizes = targets[:, 3] * SIZE_UNIT
        size_errors = functional.smooth_l1_loss(maps[:, 3], sizes, reduction="none", beta=0.3)
        return {
            "nodes": 10 * (errors[:, 0] * targets[:, 4]).mean(),
            "centres": 10 * (errors[:, 1] * targets[:, 4]).mean(),
            "area": 0.7 * (errors[:, 2] * targets[:, 5]).mean(),
            "size": 0.3 * (size_errors * targets[:, 2]).mean(),
        }


def _doubled(maps: Tensor) -> Tensor:
    return functional.interpolate(maps, scale_factor=2.0)
