"""A table gives one result, as a file or from any library."""

import io
import json
import random
from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pytest
from dateutil.tz import tzlocal

import curvefig as cf

START = datetime(2030, 1, 1, tzinfo=UTC).replace(tzinfo=None)


def readers(content):
    return [
        pd.read_csv(io.BytesIO(content)),
        pl.read_csv(content, infer_schema_length=None),
        pl.read_csv(content, infer_schema_length=None, try_parse_dates=True),
        pyarrow.csv.read_csv(io.BytesIO(content)),
    ]


def any_table(seed):
    rng = random.Random(seed)
    rows = rng.choice([5, 40, 700])
    step = rng.choice([timedelta(minutes=5), timedelta(hours=1), timedelta(days=1)])
    times = [START + step * row for row in sorted(rng.sample(range(rows * 5 // 4), rows))]
    if rng.random() < 0.3:
        rng.shuffle(times)
    keys = rng.choice(
        [
            {},
            {"time": times},
            {"date": [time.date() for time in times], "time": [time.time() for time in times]},
            {"timestamp": [int(time.replace(tzinfo=UTC).timestamp()) for time in times]},
            {"ip": [f"{rng.randrange(1, 224)}.{rng.randrange(256)}.0.{row % 256}" for row in range(rows)]},
        ]
    )
    is_whole = rng.random() < 0.5
    numbers = [rng.randrange(90) if is_whole else rng.uniform(1, 90) for _ in range(rows)]
    values = ["" if row and rng.random() < 0.1 else number for row, number in enumerate(numbers)]
    columns = keys | {"site": rng.choices(["Seoul", "부산"], k=rows), "load": values}
    lines = [list(columns), *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, line)) + "\n" for line in lines).encode()


@pytest.mark.parametrize("seed", range(60))
def test_a_table_is_the_same_from_every_library(seed):
    content = any_table(seed)
    expected = cf.heatmap(content, top=2)
    for table in readers(content):
        figure = cf.heatmap(table, top=2)
        assert figure.facts == expected.facts
        assert figure.png() == expected.png()


def test_addresses_make_a_map():
    addresses = pd.Series(["1.2.3.4", "9.9.9.9", "1.2.3.4"], name="ip")
    for data in [addresses, list(addresses), pl.Series(addresses), addresses.value_counts()]:
        cells = cf.heatmap(data).cells()
        assert (cells["first"].tolist(), cells["value"].tolist()) == (["1.2.0.0", "9.9.0.0"], [2, 1])


def test_times_as_a_list_or_alone():
    times = [START, START + timedelta(days=1), START + timedelta(days=3)]
    days = ["2030-01-01T00:00:00", "2030-01-02T00:00:00", "2030-01-04T00:00:00"]
    assert cf.heatmap([1, 2, 3], index_column=times).cells()["first"].tolist() == days
    counted = cf.heatmap(pd.Series([*times, START]), aggregate="count").cells()
    assert (counted["first"].tolist(), counted["value"].tolist()) == (days, [2, 1, 1])


@pytest.mark.parametrize("keys", [pl.Series, lambda keys: pd.Series(keys, dtype="Int64"), pa.array])
def test_large_keys_are_exact(keys):
    first = 2**60 + 1
    with pytest.warns(cf.FigureWarning, match="no time or index"):
        figure = cf.heatmap([1, 2, 3], index_column=keys([first, None, first + 1]), window=(first, first + 3))
    assert figure.cells()["first"].tolist() == [str(first), str(first + 1)]


def test_zones_and_masks_are_kept():
    seoul = pa.array([START, START + timedelta(hours=1)], pa.timestamp("ms", "Asia/Seoul"))
    assert cf.heatmap([1, 2], index_column=seoul).cells()["first"][0] == "2030-01-01T09:00:00+09:00"
    local = pd.Series([1, 2], pd.date_range(START, periods=2, freq="h", tz="UTC").tz_convert(tzlocal()))
    assert cf.heatmap(local, time_zone="Asia/Seoul").cells()["first"][0] == "2030-01-01T09:00:00+09:00"
    masked = np.ma.array(np.array(["2030-01-01", "1970-01-01", "2030-01-02"], "M8[D]"), mask=[0, 1, 0])
    with pytest.warns(cf.FigureWarning):
        assert cf.heatmap([1, 2, 3], index_column=masked).facts["sum"] == 4


def test_a_missing_value_matches_floats_of_32_bits():
    array = np.array([1, -99.99, 2], np.float32)
    for data in [array, pl.Series(array), pd.Series(array, dtype="Float32"), pa.array(array)]:
        assert cf.heatmap(data, missing=-99.99).facts["missing"] == 1


def test_times_and_durations_as_keywords(program):
    series = pd.Series(range(2000), pd.date_range(START, periods=2000, freq="h", name="time"), name="v")
    for keywords, words in [
        ({"mark": np.datetime64("2030-01-05T03", "ns")}, ["--mark", "2030-01-05T03:00:00"]),
        ({"step": np.timedelta64(2, "h").astype("m8[ns]")}, ["--step", "2h"]),
        ({"window": np.datetime64("2030-01")}, ["--window", "2030-01"]),
        ({"window": (START.date(), START.date() + timedelta(3))}, ["--window", "2030-01-01..2030-01-04"]),
        ({"wrap": "1D"}, ["--wrap", "1d"]),
    ]:
        content = series.to_csv().encode()
        figure = cf.heatmap(series, **keywords)
        assert figure.facts == json.loads(program("heatmap", *words, "--json", input=content))
        assert figure.png() == program("heatmap", *words, "-o", "-", input=content)


def test_curves_go_by_the_names_of_their_columns(root):
    for table in readers((root / "tests/cases/reading/xygd.csv").read_bytes()):
        assert cf.squares(table).facts["squares"] == 4
