"""Draws a dragon curve at 4096 px with matplotlib, as a baseline. The argument is the generation."""

import sys

import numpy as np
from matplotlib.figure import Figure


def draw(generation: int) -> None:
    points = np.array([0, 1], dtype=np.complex128)
    for _ in range(generation):
        points = np.concatenate([points, points[-1] + (points[-2::-1] - points[-1]) * 1j])
    figure = Figure(figsize=(40.96, 27.3), dpi=100)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    # One path of millions of segments overflows the rasteriser.
    for start in range(0, len(points) - 1, 100_000):
        part = points[start : start + 100_001]
        axes.plot(part.real, part.imag, color="black", linewidth=0.5)
    figure.savefig("baseline.png")


if __name__ == "__main__":
    draw(int(sys.argv[1]))
