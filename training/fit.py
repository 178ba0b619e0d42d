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
        self.capacity, self.added = capacity, 0
        self.count = torch.zeros((), device=device)
        self.parts: list[Tensor] = []

    def add(self, arrays: Sequence[np.ndarray]) -> None:
        new, device = [torch.from_numpy(array) for array in arrays], self.count.device
        self.parts = self.parts or [
            each.new_empty((self.capacity, *each.shape[1:]), device=device) for each in new
        ]
        places = (torch.arange(len(new[0]), device=device) + self.added) % self.capacity
        for part, each in zip(self.parts, new, strict=True):
            part[places] = each.to(device)
        self.added += len(places)
        self.count.fill_(min(self.added, self.capacity))

    def batch(self, size: int) -> list[Tensor]:
        places = (torch.rand(size, device=self.count.device) * (self.count - 0.01)).long()
        return [part[places] for part in self.parts]


class Learner:
    """The Muon rule for hidden weights, and Adam for the rest.

    On a GPU a step is recorded once and replayed, since launching its many small kernels from
    Python would take longer than running them.
    """

    def __init__(self, net: nn.Module, losses: Callable[[], Losses], device: torch.device) -> None:
        self.net, self.losses, self.on_gpu = net, losses, device.type == "cuda"
        self.rate, adam_rate = torch.zeros((), device=device), torch.zeros((), device=device)
        self.hidden: dict[torch.Size, list[nn.Parameter]] = defaultdict(list)
        rest = []
        for name, weight in net.named_parameters():
            is_hidden = weight.ndim > 1 and "head" not in name
            (self.hidden[weight.shape] if is_hidden else rest).append(weight)
        self.momenta = {
            shape: torch.zeros(len(alike), shape[0], shape[1:].numel(), device=device)
            for shape, alike in self.hidden.items()
        }
        self.adam = torch.optim.AdamW(
            rest,
            adam_rate,
            (0.9, 0.98),
            weight_decay=0.01,
            fused=self.on_gpu,
            capturable=self.on_gpu,
        )
        self.means: Losses = {}
        self.graph: torch.cuda.CUDAGraph | None = None

    def step(self, rate: float) -> None:
        self.rate.fill_(rate)
        self.adam.param_groups[0]["lr"].fill_(rate / 3)
        if not self.on_gpu:
            self._step()
            return
        if not self.graph:
            self.graph = self._recorded()
        self.graph.replay()

    def _recorded(self) -> torch.cuda.CUDAGraph:
        stream = torch.cuda.Stream()
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            for _ in range(3):
                self._step()
        torch.cuda.current_stream().wait_stream(stream)
        graph = torch.cuda.CUDAGraph()
        self.net.zero_grad()
        with torch.cuda.graph(graph):
            self._step()
        return graph

    def _step(self) -> None:
        self.net.zero_grad()
        with torch.autocast(self.rate.device.type, torch.bfloat16, cache_enabled=False):
            parts = self.losses()
        torch.stack([part.float() for part in parts.values()]).sum().backward()
        nn.utils.clip_grad_norm_(self.net.parameters(), 5.0)
        self.adam.step()
        with torch.no_grad():
            for name, part in parts.items():
                self.means.setdefault(name, part.detach().float().clone()).lerp_(part.float(), 0.01)
            for shape, alike in self.hidden.items():
                self._orthogonal_step(alike, self.momenta[shape])

    def _orthogonal_step(self, weights: list[nn.Parameter], momentum: Tensor) -> None:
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
        step = (step.mT if is_tall else step).float() * self.rate
        for weight, own in zip(weights, step, strict=True):
            weight.mul_(1 - 0.04 * self.rate).sub_(own.reshape(weight.shape))
