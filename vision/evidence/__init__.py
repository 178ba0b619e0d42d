"""From a mesh to what the picture says there, as probabilities, before any rule is applied."""

from .layers import LAYERS, CellReader, Cells, Evidence, GridView, Walls, inner_edges

__all__ = ["LAYERS", "CellReader", "Cells", "Evidence", "GridView", "Walls", "inner_edges"]
