"""The training loop that all the networks share, and the export to ONNX."""

import argparse
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

CHECKPOINT_EVERY = 500

Losses = dict[str, Tensor]


def conv(inputs: int, outputs: int, size: int = 3, stride: int = 1, spread: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2 * spread, spread, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def parse_options(
    description: str | None, steps: int, needs_mnist: bool = False
) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("shards", type=Path)
    parser.add_argument("output", type=Path, help="the ONNX file; a checkpoint is kept beside it")
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=0.01)
    parser.add_argument("--start-from", type=Path, help="the checkpoint of an earlier run")
    parser.add_argument("--bfloat16", action="store_true", help="quicker where the CPU has it")
    if needs_mnist:
        parser.add_argument("--mnist", type=Path, required=True, help="folder of its idx files")
    options = parser.parse_args()
    torch.set_num_threads(1)
    # Sharp exponentials underflow, and subnormal numbers are many times slower.
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    return options


def fit(
    net: nn.Module,
    losses: Callable[[np.random.Generator], Losses],
    example: Tensor,
    free_axes: list[int],
    options: argparse.Namespace,
) -> None:
    """Minimise the sum of `losses`, carrying on from the checkpoint if there is one."""
    checkpoint, done = options.output.with_suffix(".pt"), 0
    if checkpoint.exists() or options.start_from:
        state = torch.load(checkpoint if checkpoint.exists() else options.start_from)
        net.load_state_dict(state["weights"])
        done = state["step"] if checkpoint.exists() else 0
    hidden = [
        weight
        for name, weight in net.named_parameters()
        if weight.ndim > 1 and not name.startswith("head")
    ]
    rest = [weight for weight in net.parameters() if all(weight is not other for other in hidden)]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01)
    momenta = [torch.zeros_like(weight) for weight in hidden]
    recent: list[list[float]] = []
    for step in range(done + 1, options.steps + 1):
        rate = options.rate * min(step / 50, 1, (options.steps + 1 - step) / (0.7 * options.steps))
        adam.param_groups[0]["lr"] = rate / 2
        net.train().zero_grad()
        with torch.autocast("cpu", enabled=options.bfloat16):
            parts = losses(np.random.default_rng([options.seed, step]))
        torch.stack(list(parts.values())).sum().backward()
        nn.utils.clip_grad_norm_(net.parameters(), 2.0)
        adam.step()
        with torch.autocast("cpu", enabled=options.bfloat16):
            _orthogonal_step(hidden, momenta, rate)
        recent.append([part.item() for part in parts.values()])
        if step % CHECKPOINT_EVERY == 0 or step == options.steps:
            means = zip(parts, np.mean(recent, axis=0), strict=True)
            print(step, *(f"{name} {mean:.4f}" for name, mean in means), flush=True)
            recent.clear()
            draft = checkpoint.with_suffix(".draft")
            torch.save({"weights": net.state_dict(), "step": step}, draft)
            draft.replace(checkpoint)
            _export(net, example, free_axes, draft)
            draft.replace(options.output)


@torch.no_grad()
def _orthogonal_step(weights: list[nn.Parameter], momenta: list[Tensor], rate: float) -> None:
    """The Muon rule: step along the momentum with its singular values evened out."""
    for weight, momentum in zip(weights, momenta, strict=True):
        momentum.lerp_(weight.grad, 0.1)
        step = weight.grad.lerp(momentum, 0.9).flatten(1)
        tall = step.shape[0] > step.shape[1]
        step = (step.T if tall else step) / (step.norm() + 1e-9)
        for _ in range(4):
            gram = step @ step.T
            step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
        weight.mul_(1 - 0.02 * rate).sub_(
            (step.T if tall else step).reshape(weight.shape), alpha=rate
        )


def _export(net: nn.Module, example: Tensor, free_axes: list[int], path: Path) -> None:
    torch.onnx.export(
        net.eval(),
        (example,),
        str(path),
        input_names=["input"],
        output_names=["output"],
        dynamic_axes={"input": {axis: f"axis{axis}" for axis in free_axes}},
        opset_version=13,
        dynamo=False,
    )
