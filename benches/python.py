"""The Python module against the program, and against pandas with matplotlib. First: cargo build --release, pip install ."""

import io
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl

import curvefig as cf

PROGRAM = Path(__file__).parents[1] / "target/release/curvefig"


def memory(key: str) -> float:
    """In MiB. Only Linux tells."""
    return int(re.findall(rf"{key}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def compare(name: str, *works: Callable[[], object]) -> None:
    """The first is the module's."""
    Path("/proc/self/clear_refs").write_text("5")
    before = memory("VmRSS")
    works[0]()
    extra = memory("VmHWM") - before

    def seconds(work: Callable[[], object]) -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    own, *others = map(median, zip(*([seconds(work) for work in works] for _ in range(5)), strict=True))
    ratios = " | ".join(f"{other:.2f} s, {own / other:.2f}" for other in others)
    print(f"| {name} | {own:.2f} s | {extra:.0f} MiB | {ratios} |")


def main(folder: Path) -> None:
    def program(*words: str) -> None:
        subprocess.run([PROGRAM, "heatmap", *words, "-q", "-o", "out.png"], cwd=folder, check=True)

    print("| Data | The module | Beyond the data | The program | pandas and matplotlib |\n|---|---|---|---|---|")
    random = np.random.default_rng(1)
    array = random.random(100_000_000, dtype=np.float32)
    np.save(folder / "array.npy", array)
    compare("100 million `float32`", lambda: cf.heatmap(array).save(folder / "own.png"), lambda: program("array.npy"))

    times = pd.date_range("2020-01-01", periods=10_000_000, freq="10s", tz="Europe/Berlin")
    series = pd.Series(np.sin(np.arange(len(times)) / 1375) + random.random(len(times)), times, name="load")
    pl.from_pandas(series.rename_axis("time").reset_index()).write_csv(
        folder / "series.csv", datetime_format="%FT%T%:z"
    )

    def by_hand() -> None:
        minutes = series.tz_localize(None).resample("1min").mean()
        days = minutes.to_numpy()[: len(minutes) // 1440 * 1440].reshape(-1, 1440)
        figure, axes = plt.subplots()
        figure.colorbar(axes.imshow(days, aspect="auto"))
        figure.savefig(io.BytesIO())
        plt.close(figure)

    compare(
        '10 million rows with times, `wrap="1d"`',
        lambda: cf.heatmap(series, wrap="1d").save(folder / "own.png"),
        lambda: program("series.csv", "--wrap", "1d", "--time-zone", "Europe/Berlin"),
        by_hand,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
