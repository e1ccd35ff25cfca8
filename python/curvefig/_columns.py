"""Columns of NumPy, pandas and polars, with one face. Neither of the last two is imported here unless it made the data."""

import sys
from collections.abc import Callable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._messages import Error, warn

NO_KEY = np.iinfo(np.int64).min


@dataclass(frozen=True)
class Column:
    name: str
    length: int
    get: Callable[[slice], NDArray[Any]]


@dataclass(frozen=True)
class Keys:
    """Indices, or microseconds."""

    column: Column
    are_times: bool = False
    zone: str | None = None


def is_of(library: str, data: Any, *classes: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and isinstance(data, tuple(getattr(module, name) for name in classes))


def is_frame(data: Any) -> bool:
    return is_of("pandas", data, "DataFrame") or is_of("polars", data, "DataFrame")


def each(frame: Any) -> list[Any]:
    return list(frame.get_columns()) if is_of("polars", frame, "DataFrame") else [column for _, column in frame.items()]


def has_numbers(column: Any) -> bool:
    return bool(column.dtype.is_numeric() if is_of("polars", column, "Series") else column.dtype.kind in "iuf")


def has_times(column: Any) -> bool:
    if is_of("polars", column, "Series"):
        return column.dtype.base_type().__name__ in ["Datetime", "Date"]
    if is_of("pandas", column, "Series", "Index"):
        kind = sys.modules["pandas"].api.types.infer_dtype(column)
        return column.dtype.kind == "M" or kind in ["datetime", "date", "period"]
    return isinstance(column, np.ndarray) and column.dtype.kind == "M"


def number(item: Any) -> float:
    if isinstance(item, Real | Decimal | np.bool_):
        return float(item)
    is_missing = item is None or item is np.ma.masked or type(item).__name__ in ["NAType", "NaTType"]
    if not is_missing and not (isinstance(item, np.datetime64 | np.timedelta64) and np.isnat(item)):
        raise Error(f"the data holds {item!r:.60}, which is not a number")
    return np.nan


def values(data: Any) -> Column:
    name = "" if getattr(data, "name", None) is None else str(data.name)
    if is_of("polars", data, "Series") and (has_numbers(data) or data.dtype == bool):
        return Column(name, len(data), lambda part: data[part].cast(float).to_numpy())
    if is_of("pandas", data, "Series", "Index") and not isinstance(data.dtype, np.dtype) and data.dtype.kind in "biuf":
        return Column(name, len(data), lambda part: data.array[part].to_numpy(dtype=float, na_value=np.nan))

    if isinstance(data, Mapping | AbstractSet) or not (isinstance(data, Iterable) or hasattr(data, "__array__")):
        raise Error(f"a heatmap takes numbers in order, not a {type(data).__name__}")
    try:
        array = np.asanyarray(data if hasattr(data, "__array__") or hasattr(data, "__len__") else list(data))
    except ValueError:
        raise Error("the rows of the data differ in length") from None
    if array.ndim > 1:
        warn("heatmap", [f"an array of shape {array.shape} was flattened; --wrap {array.shape[-1]} keeps its rows"])
    mask, array = np.ma.getmask(array), np.asarray(array)
    if array.dtype.kind == "O":
        array = np.fromiter(map(number, array.flat), float, array.size)
    if array.dtype.kind not in "biuf" and array.size:
        kinds = {"M": "times", "m": "durations", "c": "complex numbers", "V": "records"}
        raise Error(f"the data holds {kinds.get(array.dtype.kind, 'words')}, but a heatmap needs real numbers")
    flat = array.reshape(-1) if array.ndim < 2 or array.flags.c_contiguous else array.flat
    if isinstance(mask, np.ndarray):
        return Column(name, array.size, lambda part: np.where(mask.flat[part], np.nan, flat[part].astype(float)))
    return Column(name, array.size, lambda part: flat[part].astype(float) if array.itemsize > 8 else flat[part])


def keys(index: Any, wanted_zone: Any) -> Keys:
    if not hasattr(index, "dtype"):
        index = np.asarray(index)
    if not has_times(index):
        return Keys(indices(index))
    zone = None
    if is_of("polars", index, "Series"):
        zone = getattr(index.dtype, "time_zone", None)
        if zone and wanted_zone == "file":
            index, zone = index.dt.replace_time_zone(None), None
        return Keys(microseconds(len(index), lambda part: index[part].to_numpy()), True, zone)
    if is_of("pandas", index, "Series", "Index"):
        pandas = sys.modules["pandas"]
        index = pandas.Index(index, copy=False)
        try:
            index = pandas.DatetimeIndex(index.to_timestamp() if hasattr(index, "to_timestamp") else index)
        except ValueError:
            index = pandas.to_datetime(index, utc=True)
        zone = None if wanted_zone == "file" else name_of(index.tz)
        index = (index.tz_convert(None) if zone else index if index.tz is None else index.tz_localize(None)).to_numpy()
    return Keys(microseconds(len(index), lambda part: index[part]), True, zone)


def microseconds(length: int, times: Callable[[slice], NDArray[Any]]) -> Column:
    return Column("", length, lambda part: times(part).astype("M8[us]", copy=False).view(np.int64))


def indices(index: Any) -> Column:
    try:
        numbers = values(index)
    except Error:
        raise Error("index_column must hold times or whole numbers; convert it, as with pandas.to_datetime") from None

    def get(part: slice) -> NDArray[Any]:
        some = numbers.get(part)
        if np.any(some >= 2**63) or (some.dtype.kind == "f" and np.any(some % 1 > 0)):
            raise Error("index_column must hold times, or whole numbers below 2**63")
        return np.where(np.isnan(some), NO_KEY, np.nan_to_num(some).astype(np.int64))

    return Column("", numbers.length, get)


def name_of(zone: Any) -> str | None:
    """None for a zone that has neither a name nor a fixed offset. Its wall clock then stands for it."""
    path = getattr(zone, "_filename", "").partition("zoneinfo/")[2]
    if zone is None or (name := getattr(zone, "key", None) or getattr(zone, "zone", None) or path):
        return zone and str(name)
    if (offset := zone.utcoffset(None)) is None:
        return None
    hours, minutes = divmod(abs(round(offset.total_seconds() / 60)), 60)
    return f"{'-' if offset.days < 0 else '+'}{hours:02}:{minutes:02}" if offset else "UTC"
