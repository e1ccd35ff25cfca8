"""Data as people have it."""

import io
from datetime import date, timedelta, timezone
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import curvefig as cf

GAPPY = [1, None, 3, 4]


def values(data, **keywords):
    return cf.heatmap(data, **keywords).cells()["value"].tolist()


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("code", "?" + np.typecodes["AllInteger"] + np.typecodes["Float"])
def test_every_number_type(code, order):
    array = np.array([0, 1, 100, 7]).astype(np.dtype(code).newbyteorder(order))
    array.flags.writeable = False
    assert values(array) == array.astype(float).tolist()


def test_an_array_is_drawn_as_its_file_is(program):
    array, file = np.random.default_rng(1).random(700_001, dtype=np.float32), io.BytesIO()
    np.save(file, array)
    assert cf.heatmap(array).png() == program("heatmap", "-o", "-", input=file.getvalue())


def test_strides_masks_and_shapes():
    table = np.arange(300_000.0).reshape(-1, 3)
    assert values(table[::-7, 1]) == table[::-7, 1].tolist()
    masked = np.ma.masked_greater(table[:50].T, 100)
    assert values(masked) == masked.compressed().tolist()
    assert set(cf.heatmap(masked).cells()["row"]) == {0, 1, 2}
    assert masked.data.sum() == table[:50].sum()


@pytest.mark.parametrize(
    "data",
    [
        GAPPY,
        (1.0, float("nan"), Decimal(3), 4),
        [1, pd.NA, 3, 4],
        [1, pd.NaT, 3, 4],
        np.ma.array([1, 9, 3, 4], mask=[0, 1, 0, 0]),
        *(
            pd.Series(GAPPY, dtype=dtype)
            for dtype in ["Int64", "UInt8", "Float32", "int32[pyarrow]", "double[pyarrow]", object]
        ),
        *(pl.Series(GAPPY, dtype=dtype) for dtype in [pl.Int8, pl.UInt64, pl.Float32, pl.Decimal(5, 0)]),
        pl.concat([pl.Series(GAPPY[:1]), pl.Series(GAPPY[1:])], rechunk=False),
        pd.DataFrame({"word": list("abcd"), "value": GAPPY}),
        pl.DataFrame({"word": list("abcd"), "value": GAPPY}),
    ],
)
def test_missing_values(data):
    figure = cf.heatmap(data)
    assert (figure.facts["missing"], figure.cells()["first"].tolist(), figure.facts["sum"]) == (1, ["0", "2", "3"], 8)


@pytest.mark.parametrize(
    "zone", [None, "UTC", "Asia/Seoul", "America/New_York", "dateutil/Europe/Berlin", timezone(-timedelta(hours=3.5))]
)
@pytest.mark.parametrize(
    "keywords", [{}, {"wrap": "1d"}, {"step": "1d", "window": "2030-03-05..2030-04-01", "wrap": "1w"}]
)
def test_a_series_is_drawn_as_its_table_is(program, zone, keywords):
    times = pd.date_range("2030-03-01 05:00", periods=1000, freq="h", tz=zone, name="time")
    series = pd.Series(np.arange(1000) % 37, times, name="load").drop(times[100:130])[::-1]
    name = {"dateutil/Europe/Berlin": "Europe/Berlin"}.get(zone, zone if isinstance(zone, str | None) else "-03:30")
    flags = [f"--{key}={value}" for key, value in (keywords | {"time-zone": name}).items() if value]
    assert cf.heatmap(series, **keywords).png() == program(
        "heatmap", "--index-column=time", *flags, "-o", "-", input=series.to_csv().encode()
    )


DAYS = pd.to_datetime(["2030-01-04", "2030-01-01", None, "2030-01-02"])


@pytest.mark.parametrize(
    "data",
    [
        *(pd.Series([4, 1, 9, 2], DAYS.as_unit(unit)) for unit in ["s", "ms", "us", "ns"]),
        pd.Series([4, 1, 9, 2], DAYS.to_period("D")),
        pd.Series([4, 1, 9, 2], DAYS.astype("timestamp[ms][pyarrow]")),
        pd.Series([4, 1, 9, 2], DAYS.date),
        pd.DataFrame({"day": DAYS, "value": [4, 1, 9, 2]}),
        pl.DataFrame({"day": [date(2030, 1, 4), date(2030, 1, 1), None, date(2030, 1, 2)], "value": [4, 1, 9, 2]}),
        pl.DataFrame({"day": DAYS.as_unit("ns").values, "value": [4, 1, 9, 2]}),
    ],
)
def test_times_in_any_unit_and_order(data):
    with pytest.warns(cf.FigureWarning, match="left out 1 row with no time"):
        figure = cf.heatmap(data)
    cells = figure.cells()
    assert [first[8:10] for first in cells["first"]] == ["01", "02", "04"]
    assert (cells["value"].tolist(), figure.facts["missing"]) == ([1, 2, 4], 1)


def test_zones_and_columns_of_frames():
    frame = pd.DataFrame(
        {"at": [7, 2], "time": pd.date_range("2030-01-01", periods=2, tz="Asia/Seoul"), "a": [1, 2], "b": [3, 4]}
    )
    before = frame.copy()
    for data in [frame, pl.from_pandas(frame)]:
        for zone, first in [
            (None, "2030-01-01T00:00:00+09:00"),
            ("file", "2030-01-01T00:00:00"),
            ("UTC", "2029-12-31T15:00:00Z"),
        ]:
            assert cf.heatmap(data, value_column="a", index_column="time", time_zone=zone).cells()["first"][0] == first
        cells = cf.heatmap(data, value_column=["a", 4], index_column="at").cells()
        assert (cells["first"].tolist(), cells["value"].tolist()) == (["2", "7"] * 2, [2, 1, 4, 3])
    assert frame.equals(before)


@pytest.mark.parametrize(
    ("data", "keywords", "words"),
    [
        (["1", "two", "3"], {}, "row 2.*not a number"),
        (pd.Series(["a", None]), {}, "not a number"),
        (pl.Series(["a"]), {}, "not a number"),
        ([], {}, "empty"),
        ([None], {}, "missing"),
        ([[1], [2, 3]], {}, "differ in length"),
        ([1, 2], {"index_column": [1, 2, 3]}, "2 values, but 3"),
        ([1, 2], {"index_column": [1, -2]}, "whole number from 0"),
        ([1, 2], {"index_column": [1, 2.5]}, "whole number from 0"),
        ([1, 2], {"index_column": np.array(["2030", "+12000"], "M8[Y]")}, "outside the years"),
        ([1, 2], {"bytes": True}, "for files"),
        ([1, 2], {"wrap": "1d"}, "has none"),
        (np.array([1j]), {}, "complex"),
        ({"a": 1}, {}, "dict"),
        (5, {}, "int"),
        (pd.DataFrame({"a": [1], "b": [2]}), {}, 'value_column: 1 "a", 2 "b"'),
        (pd.DataFrame({"a": [1], "b": [2]}), {"value_column": "c"}, "'c'"),
    ],
)
def test_wrong_data_gets_a_clear_error(data, keywords, words):
    with pytest.raises(cf.Error, match=words):
        cf.heatmap(data, **keywords)
