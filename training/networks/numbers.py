"""The network that reads a cell's small print: a target with its operator, or two sums."""

import torch
from torch import Tensor, nn

from puzzlelens.vision.evidence.features import BLANK, NUMBER_CROP, POSE_SLOT, SLOTS

from .parts import (
    Attention,
    Losses,
    class_errors,
    conv,
    mean_where,
    pose_errors,
    posed,
    random_poses,
)

WIDTH = 96
POSED_SHARE = 0.16


class NumberNet(nn.Module):
    """Each slot of the sequence looks for its own character in the cell."""

    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            conv(1, 16, 4, 2),
            conv(16, 48, 3, 2),
            conv(48, 48),
            conv(48, WIDTH, 3, 2),
            conv(WIDTH, WIDTH),
        )
        self.head_places = nn.Parameter(0.3 * torch.randn((NUMBER_CROP // 8) ** 2, WIDTH))
        self.head_slots = nn.Parameter(torch.randn(SLOTS, WIDTH))
        self.readers = nn.ModuleList(Attention(WIDTH, 4) for _ in range(3))
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, BLANK + 1)

    def forward(self, crops: Tensor) -> Tensor:
        """By cell, slot and class, from grey levels."""
        detail = crops[:, None] - crops.mean((1, 2))[:, None, None, None]
        detail = detail / ((detail * detail).mean((2, 3), keepdim=True).sqrt() + 2)
        sources = self.look(detail).flatten(2).transpose(1, 2) + self.head_places
        slots = self.head_slots + 0 * sources[:, :1]
        for reader in self.readers:
            slots = reader(slots, sources)
        return self.head(self.norm(slots))

    def losses(self, crops: Tensor, labels: Tensor) -> Losses:
        poses = random_poses(crops, POSED_SHARE)
        inverted = torch.rand(len(crops), 1, 1, device=crops.device) < 0.1
        logits = self(posed(torch.where(inverted, 255 - crops, crops), poses).float())
        errors = class_errors(logits[:, :POSE_SLOT], labels).sum(1)
        return {
            "number": mean_where(errors, poses == 0),
            "number pose": 0.3 * pose_errors(logits[:, POSE_SLOT], poses, POSED_SHARE).mean(),
        }
