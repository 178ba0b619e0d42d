"""From a mesh to what the picture says there, as probabilities, before any rule is applied."""

from .layers import Cells, Evidence, GridView, Layers, Numbers, Rereader, inner_edges
from .network_reader import read_cells, read_layers, read_numbers

__all__ = [
    "Cells",
    "Evidence",
    "GridView",
    "Layers",
    "Numbers",
    "Rereader",
    "inner_edges",
    "read_cells",
    "read_layers",
    "read_numbers",
]
