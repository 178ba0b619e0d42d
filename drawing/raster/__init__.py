"""Shapes as pixels."""

from .painter import Painter, raster

__all__ = ["Painter", "raster"]
