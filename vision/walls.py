"""Telling heavy borders from thin lines."""

from . import networks
from .evidence import Walls
from .features import edge_profiles
from .flatten import FlatGrid


def weigh_edges(flat: FlatGrid) -> Walls:
    profiles = edge_profiles(flat)
    logits = networks.run("walls", profiles.reshape(1, -1, *profiles.shape[2:]))[0]
    along_rows, along_cols = networks.sigmoid(logits)
    return Walls(along_rows[:, :-1], along_cols[:-1])
