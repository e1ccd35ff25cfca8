"""Times a peer inside a running Python: once for each line of standard input, printing the seconds."""

import sys
import time


def with_polars(path: str) -> None:
    import polars

    polars.scan_csv(path).select(polars.col("value").sum()).collect()


def with_numpy(path: str) -> None:
    import numpy

    values = numpy.load(path)
    values.reshape(-1, 256).mean(axis=1)
    values.min()
    values.max()


def main() -> None:
    work = {"polars": with_polars, "numpy": with_numpy}[sys.argv[1]]
    work(sys.argv[2])
    for _ in sys.stdin:
        start = time.perf_counter()
        work(sys.argv[2])
        print(time.perf_counter() - start, flush=True)


main()
