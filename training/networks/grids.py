"""The layer and sign networks learn from one batch, since the first says where the second looks."""

import torch
from torch import Tensor, nn

from puzzlelens.vision.evidence.features import LAYER_COUNT, SIDE_LAYERS, SIGN_CROP, SIGN_LOGITS
from puzzlelens.vision.evidence.signs import SIGNS
from puzzlelens.vision.grid.straighten import CELL, MARGIN

from ..examples import WINDOW
from ..labels import ENTRY, PRESENT, SIGN, STYLE, WRITTEN, channel
from .layers import LayerNet
from .parts import Losses, class_errors, flag_errors, mean_where, pose_errors, posed, random_poses
from .signs import SignNet, authorship_errors, entry_errors
from .traits import skew

POSED_SHARE = 0.2
# Of a batch's cells, the sign network is shown this many for each grid: the marked ones first.
CELLS_PER_GRID = 40
SIDES = 4 * len(SIDE_LAYERS)


class GridNets(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers, self.signs = LayerNet(), SignNet()

    def losses(self, pixels: Tensor, levels: Tensor, grounds: Tensor, labels: Tensor) -> Losses:
        poses = random_poses(pixels, POSED_SHARE)
        sides = posed(labels[:, :SIDES].unflatten(1, (-1, 4)), poses, has_sides=True)
        labels = torch.cat([sides.flatten(1, 2), posed(labels[:, SIDES:], poses)], 1)
        grids = _recoloured(posed(pixels.permute(0, 3, 1, 2), poses), levels)
        logits = self.layers(grids, labels[:, PRESENT, None].float())
        truth = labels[:, :LAYER_COUNT]
        errors = flag_errors(logits, truth.clamp(min=0)) * (truth >= 0)
        cells = labels[:, PRESENT].sum()
        parts = {
            "sides": errors[:, :SIDES].sum() / cells,
            "cells": errors[:, SIDES:].sum() / cells,
        }
        suspected = logits[:, channel("marked")].detach() > -5
        grounds = posed(grounds.movedim(-1, 1), poses).movedim(1, -1)
        return parts | self._sign_losses(
            grids, grounds, labels.flatten(2), poses, suspected.flatten(1)
        )

    def _sign_losses(
        self, grids: Tensor, grounds: Tensor, labels: Tensor, poses: Tensor, suspected: Tensor
    ) -> Losses:
        count, device, signs = len(grids), grids.device, labels[:, SIGN]
        edge = MARGIN - (SIGN_CROP - CELL) // 2
        inner = grids[:, :, edge:-edge, edge:-edge]
        crops = (
            inner.unfold(2, SIGN_CROP, CELL).unfold(3, SIGN_CROP, CELL).permute(0, 2, 3, 1, 4, 5)
        )
        wanted = (signs >= 0) & ((signs > 0) | suspected | (torch.rand_like(signs.float()) < 0.04))
        chosen = (
            (wanted + torch.rand_like(signs.float()) / 2).flatten().topk(count * CELLS_PER_GRID)[1]
        )
        active = (
            torch.zeros_like(wanted).flatten().index_fill(0, chosen, True).view_as(wanted) & wanted
        )
        grid, cell = chosen // WINDOW**2, chosen % WINDOW**2
        crops = crops[grid, cell // WINDOW, cell % WINDOW]
        skews = skew(crops) * active.flatten()[chosen]
        polarity = torch.where(skews.new_zeros(count).index_add(0, grid, skews) > 0, -1.0, 1.0)
        described = self.signs.describe(
            crops, grounds.flatten(0, 2)[chosen], polarity[grid, None, None, None]
        )
        own, *rest = (
            each.new_zeros(signs.numel(), each.shape[1])
            .index_copy(0, chosen, each)
            .unflatten(0, (count, -1))
            for each in described
        )
        upright = active & (poses == 0)[:, None]
        votes = pose_errors(own[..., len(SIGNS) :], poses[:, None].expand_as(signs), POSED_SHARE)
        lines = torch.arange(WINDOW, device=device).float()
        places = torch.cartesian_prod(lines, lines).expand(count, -1, -1)
        compared = self.signs.compare(own, *rest, places, active.float())
        hands = flag_errors(own[..., -1], labels[:, WRITTEN].clamp(min=0))
        return {
            **comparison_losses(*compared, labels, upright),
            "written": 0.5 * mean_where(hands, upright & (signs > 0) & (labels[:, WRITTEN] >= 0)),
            "alone": 0.5 * mean_where(class_errors(own[..., : len(SIGNS)], signs), upright),
            "pose": 0.2 * mean_where(votes, active),
        }


def comparison_losses(
    first: Tensor, last: Tensor, authorship: Tensor, labels: Tensor, counted: Tensor
) -> Losses:
    signs, entered, second = labels[:, SIGN], labels[:, ENTRY], labels[:, STYLE]
    styled = counted & (signs > 0) & (entered >= 0)

    # Where nothing was entered, the styles are left free to say how the signs would split.
    split = styled & (second >= 0) & ((entered > 0) & styled).any(1, keepdim=True)

    def sorting(reading: Tensor) -> Tensor:
        errors = entry_errors(reading, entered.clamp(min=0)) * styled[:, None]
        mixed = authorship_errors(errors, authorship).sum() / styled.sum().clamp(min=1)
        return 2 * mixed + mean_where(torch.where(second == entered, *errors.unbind(1)[:2]), split)

    return {
        "sign": 2 * mean_where(class_errors(last[..., SIGN_LOGITS], signs), counted),
        "sorting": sorting(last),
        "first sorting": 0.3 * sorting(first),
    }


def _recoloured(pixels: Tensor, levels: Tensor) -> Tensor:
    """Standardised, with its colours a little changed."""
    count, device = len(pixels), pixels.device
    mixing = torch.eye(3, device=device) + 0.05 * torch.randn(count, 3, 3, device=device)
    mixing = mixing * (0.8 + 0.4 * torch.rand(count, 1, 1, device=device))
    mean, spread = levels.T[..., None, None]
    colours = pixels.permute(0, 2, 3, 1).to(torch.float32, memory_format=torch.contiguous_format)
    with torch.autocast(device.type, enabled=False):
        mixed = colours.flatten(1, 2).sub_(mean) @ (mixing / spread)
    return mixed.view_as(colours).permute(0, 3, 1, 2)
