"""A hook into each stage of reading a picture."""

from .evidence import Evidence
from .grid.mesh import Mesh
from .grid.straighten import FlatGrid
from .grid.survey import Survey


class Observer:
    """Ignores every stage. A subclass overrides those that it wants to see."""

    def surveyed(self, look: Survey) -> None:
        """The lattice network has looked at a part of the picture."""

    def meshed(self, meshes: list[Mesh]) -> None:
        """Every lattice has been found."""

    def weighed(self, flat: FlatGrid, evidence: Evidence) -> None:
        """A lattice's cells and edges have been read, one way up."""
