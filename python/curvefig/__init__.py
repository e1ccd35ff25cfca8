"""Figures of dragon curves and Z-order traversals, and heatmaps along the Z curve.

import curvefig as cf

cf.heatmap(frame["load"], wrap="1d", top=3).save("load.png")
"""

from ._commands import dragon, heatmap, points, squares, zorder
from ._figure import Figure
from ._messages import Error, FigureWarning

__all__ = ["Error", "Figure", "FigureWarning", "dragon", "heatmap", "points", "squares", "zorder"]
