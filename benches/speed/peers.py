"""Times a peer inside a running Python: once for each line of standard input, printing the seconds."""

import sys
import time


def with_polars(path: str) -> None:
    import polars

    polars.scan_csv(path).select(polars.col("value").sum()).collect()


def sorting_with_polars(path: str) -> None:
    """Reads two columns, sorts them by their Z keys, and finds the boxes of 32 chunks."""
    import polars as pl

    def spread(fraction: pl.Expr) -> pl.Expr:
        bits = (fraction * 65536).cast(pl.UInt32).clip(0, 65535)
        for shift, mask in [(8, 0x00FF00FF), (4, 0x0F0F0F0F), (2, 0x33333333), (1, 0x55555555)]:
            bits = (bits | (bits * 2**shift)) & mask
        return bits

    x, y = pl.col("lon"), pl.col("lat")
    key = spread((x - x.min()) / (x.max() - x.min())) | spread((y.max() - y) / (y.max() - y.min())) * 2
    chunk = pl.int_range(pl.len(), dtype=pl.UInt32) // ((pl.len() + 31) // 32)
    rows = pl.scan_csv(path).select(x, y).with_columns(key=key).sort("key", maintain_order=True)
    rows.group_by(chunk.alias("chunk")).agg(x0=x.min(), y0=y.min(), x1=x.max(), y1=y.max()).collect()


def with_numpy(path: str) -> None:
    import numpy

    values = numpy.load(path)
    values.reshape(-1, 256).mean(axis=1)
    values.min()
    values.max()


def main() -> None:
    work = {"polars": with_polars, "sorting": sorting_with_polars, "numpy": with_numpy}[sys.argv[1]]
    work(sys.argv[2])
    for _ in sys.stdin:
        start = time.perf_counter()
        work(sys.argv[2])
        print(time.perf_counter() - start, flush=True)


main()
