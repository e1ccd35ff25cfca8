"""Points from Python's tables and arrays, and the recipes for Parquet files."""

import pickle
import re
from datetime import date
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow.csv
import pyarrow.parquet
import pytest

import curvefig as cf

QUERY = (126.8, 37.3, 127.3, 37.7)


@pytest.mark.parametrize(
    "read", [Path, pd.read_csv, pl.read_csv, pyarrow.csv.read_csv, lambda name: Path(name).read_bytes()]
)
def test_a_table_gives_the_programs_bytes(samples, program, read):
    figure = cf.points(read("shops.csv"), query=QUERY, chunks=200)
    assert figure.png() == program(
        "points", "shops.csv", "--query", "126.8,37.3,127.3,37.7", "--chunks", "200", "-o", "-"
    )
    assert pickle.loads(pickle.dumps(figure)).png() == figure.png()


@pytest.mark.parametrize("convert", [np.array, np.asfortranarray, list, pd.DataFrame])
def test_rows_of_x_and_y_are_points(convert):
    rows = convert([(0, 10), (1, 30), (2, 20)])
    assert cf.points(rows).facts["extent"] == [0, 10, 2, 30]


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ((0, 0, 1, 1), 2),
        ([0, 0, 1, 1], 2),
        (np.array([0, 0, 1, 1]), 2),
        ((2, None, None, None), 2),
        ("1,,1,", 1),
        ([(0, 0, 0, 0), "3,3,3,3"], 2),
    ],
)
def test_a_query_is_one_box_or_a_list_of_them(query, matches):
    assert cf.points([(n, n) for n in range(4)], layout="z", query=query).facts["matches"] == matches


def test_an_index_of_times_is_an_axis():
    load = pd.DataFrame({"kW": [5, 7, 6]}, index=pd.date_range("2030-01-01", periods=3))
    assert cf.points(load, layout="x", query=(date(2030, 1, 2), None, None, None)).facts["matches"] == 2


@pytest.mark.parametrize("data", [np.arange(6), np.zeros((2, 500)), [["a", "b"]]])
def test_other_shapes_are_refused(data):
    with pytest.raises(cf.Error, match="for each point"):
        cf.points(data)


def test_the_recipes_give_the_boxes_of_a_parquet_file(root, samples):
    text = (root / "docs/z-order.md").read_text()
    shops = pl.read_csv("shops.csv").sort("lon")
    pyarrow.parquet.write_table(shops.to_arrow(), "shops.parquet", row_group_size=400)
    expected = cf.points(shops, layout="input", chunks=400, query=QUERY).facts

    duckdb.sql(re.search(r"```sql\n(.*?)```", text, re.DOTALL)[1])
    from_duckdb = cf.points("boxes.csv", boxes="x0,y0,x1,y1", query=QUERY)
    names = {}
    exec(re.search(r"```python\n(import pyarrow.*?)```", text, re.DOTALL)[1], names)  # noqa: S102
    for figure in [from_duckdb, names["figure"]]:
        for key in ["chunks", "chunks_read", "rows_read", "extent", "mean_chunks_read"]:
            assert figure.facts[key] == expected[key]
    assert 0 < expected["chunks_read"] < expected["chunks"]
