"""The stock of examples, and a step of learning from it."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from .networks.parts import Losses


class Stock:
    """The latest examples of one sort, kept on the device."""

    def __init__(self, capacity: int, device: torch.device) -> None:
        self.capacity, self.device, self.added = capacity, device, 0
        self.parts: list[Tensor] = []

    def add(self, arrays: Sequence[np.ndarray]) -> None:
        new, device = [torch.from_numpy(array) for array in arrays], self.device
        self.parts = self.parts or [
            each.new_empty((self.capacity, *each.shape[1:]), device=device) for each in new
        ]
        places = (torch.arange(len(new[0]), device=device) + self.added) % self.capacity
        for part, each in zip(self.parts, new, strict=True):
            part[places] = each.to(device)
        self.added += len(places)

    def batch(self, size: int) -> list[Tensor]:
        places = torch.randint(min(self.added, self.capacity), (size,), device=self.device)
        return [part[places] for part in self.parts]


class Learner:
    """The Muon rule for hidden weights, and Adam for the rest."""

    def __init__(self, net: nn.Module, losses: Callable[[], Losses], device: torch.device) -> None:
        self.net, self.losses, self.device = net, losses, device
        self.hidden: dict[torch.Size, list[nn.Parameter]] = defaultdict(list)
        rest = []
        for name, weight in net.named_parameters():
            is_hidden = weight.ndim > 1 and "head" not in name
            (self.hidden[weight.shape] if is_hidden else rest).append(weight)
        self.momenta = {
            shape: torch.zeros(len(alike), shape[0], shape[1:].numel(), device=device)
            for shape, alike in self.hidden.items()
        }
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01)
        self.means: Losses = {}

    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = rate / 3
        self.net.zero_grad()
        with torch.autocast(self.device.type, torch.bfloat16):
            parts = self.losses()
        torch.stack([part.float() for part in parts.values()]).sum().backward()
        nn.utils.clip_grad_norm_(self.net.parameters(), 5.0)
        self.adam.step()
        with torch.no_grad():
            for name, part in parts.items():
                self.means.setdefault(name, part.detach().float().clone()).lerp_(part.float(), 0.01)
            for shape, alike in self.hidden.items():
                self._orthogonal_step(alike, self.momenta[shape], rate)

    def _orthogonal_step(self, weights: list[nn.Parameter], momentum: Tensor, rate: float) -> None:
        """Along the momentum, with its singular values evened out."""
        gradient = torch.stack([weight.grad for weight in weights]).flatten(2)
        momentum.lerp_(gradient, 0.07)
        step = gradient.lerp(momentum, 0.93)
        is_tall = step.shape[1] > step.shape[2]
        step = (step.mT if is_tall else step) / (step.norm(dim=(1, 2), keepdim=True) + 1e-9)
        step = step.bfloat16()
        for _ in range(5):
            gram = step @ step.mT
            step = torch.baddbmm(
                step, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), step, beta=3.4445
            )
        step = (step.mT if is_tall else step).float() * rate
        for weight, own in zip(weights, step, strict=True):
            weight.mul_(1 - 0.04 * rate).sub_(own.reshape(weight.shape))
