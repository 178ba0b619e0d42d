"""The network that takes the cheap look at a whole grid: its lines, and what its cells hold."""

import torch
from torch import Tensor, nn

from puzzlelens.vision.evidence.features import LAYER_COUNT

from .parts import SLOWLY, conv
from .tints import TINT_TRAITS, shades, tint_traits

WIDTH = 96


class Comparison(nn.Module):
    """Each cell hears from its neighbours, its row, its column, those of its shade, and all.

    A wall is only heavier than the other lines, and a tint only darker than the other cells.
    """

    def __init__(self) -> None:
        super().__init__()
        self.nearby = nn.Conv2d(WIDTH, WIDTH, 3, padding=1)
        self.row, self.column, self.whole, self.out = (nn.Conv2d(WIDTH, WIDTH, 1) for _ in range(4))
        self.alike = nn.Linear(WIDTH, WIDTH, bias=False)
        self.norm = nn.BatchNorm2d(WIDTH, momentum=SLOWLY)

    def forward(self, state: Tensor, shade: Tensor, present: Tensor | None) -> Tensor:
        own = self.norm(state).relu()
        own = own if present is None else own * present

        def mean(*axes: int) -> Tensor:
            share = 1 if present is None else present.mean(axes, keepdim=True).clamp(min=0.01)
            return own.mean(axes, keepdim=True) / share

        heard = self.nearby(own) + self.row(mean(3)) + self.column(mean(2)) + self.whole(mean(2, 3))
        members = (shade if present is None else shade * present).flatten(2)
        by_shade = members @ own.flatten(2).transpose(1, 2) / (members.sum(2, keepdim=True) + 0.1)
        heard = heard + (self.alike(by_shade).transpose(1, 2) @ members).view_as(heard)
        return state + self.out(heard.relu())


class LayerNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            conv(3, 16, 4, 2), conv(16, 32, 3, 2), conv(32, 48, 3, 2), conv(48, 48)
        )
        self.cells = nn.Conv2d(48, WIDTH, 6, 4)
        self.tints = nn.Sequential(
            nn.Conv2d(TINT_TRAITS, WIDTH, 1), nn.ReLU(), nn.Conv2d(WIDTH, WIDTH, 1)
        )
        self.comparisons = nn.ModuleList(Comparison() for _ in range(4))
        self.norm = nn.BatchNorm2d(WIDTH, momentum=SLOWLY)
        self.head = nn.Conv2d(WIDTH, LAYER_COUNT, 1)

    def forward(self, grid: Tensor, present: Tensor | None = None) -> Tensor:
        """`present` is 0 for the padding of a training batch."""
        with torch.autocast(grid.device.type, enabled=False):
            traits = tint_traits(grid, present)
        state = self.cells(self.look(grid)[:, :, 1:-1, 1:-1]) + self.tints(traits)
        shade = shades(traits)
        for comparison in self.comparisons:
            state = comparison(state, shade, present)
        return self.head(self.norm(state).relu())
