"""Where each tile lies on the table. Pure and deterministic; it never decides what is legal.

A tile is 2 units by 1. Points are complex numbers, so that multiplying by a heading turns them.
"""

from games.layout.arrange import Layout, lay_out
from games.layout.shapes import Piece, Slab

__all__ = ["Layout", "Piece", "Slab", "lay_out"]
