"""Columns of NumPy, pandas, polars and pyarrow, with one face. No library is imported here unless it made the data."""

import sys
from collections.abc import Callable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._messages import Error

MISSING = np.iinfo(np.int64).min


class Cells(NamedTuple):
    """A slice of a column. See `Cells` in the library."""

    kind: Literal["floats", "integers", "times", "texts"]
    items: NDArray[Any] | list[str]
    zone: str | None = None


@dataclass(frozen=True)
class Column:
    name: str
    length: int
    get: Callable[[slice], Cells]

    def has_numbers(self) -> bool:
        return self.get(slice(0, 400)).kind in ["floats", "integers"]


def is_of(library: str, data: Any, *classes: str) -> bool:
    module = sys.modules.get(library)
    return module is not None and isinstance(data, tuple(getattr(module, name) for name in classes))


def is_frame(data: Any) -> bool:
    return (
        is_of("pandas", data, "DataFrame")
        or is_of("polars", data, "DataFrame")
        or is_of("pyarrow", data, "Table", "RecordBatch")
    )


def is_column(data: Any) -> bool:
    return (
        is_of("pandas", data, "Series", "Index")
        or is_of("polars", data, "Series")
        or is_of("pyarrow", data, "Array", "ChunkedArray")
    )


def labels_of(frame: Any) -> list[Any]:
    return list(frame.schema.names if is_of("pyarrow", frame, "Table", "RecordBatch") else frame.columns)


def columns_of(frame: Any) -> list[Column]:
    if is_of("pandas", frame, "DataFrame"):
        return [column(one) for _, one in frame.items()]
    if is_of("polars", frame, "DataFrame"):
        return [column(one) for one in frame.get_columns()]
    return [column(one, name) for one, name in zip(frame.columns, frame.schema.names, strict=True)]


def index_of(data: Any) -> list[Column]:
    """The levels of a pandas index, except plain row numbers."""
    if not is_of("pandas", data, "Series", "DataFrame"):
        return []
    levels = [data.index.get_level_values(level) for level in range(data.index.nlevels)]
    return [column(level) for level in levels if level.name is not None or level.dtype.kind not in "iuf"]


def column(data: Any, name: Any = None) -> Column:
    name = getattr(data, "name", name)
    title = "" if name is None else str(name)
    if is_of("pandas", data, "Series", "Index"):
        return Column(title, len(data), lambda part: of_pandas(data.array[part]))
    if is_of("polars", data, "Series"):
        return Column(title, len(data), lambda part: of_polars(data[part]))
    if is_of("pyarrow", data, "Array", "ChunkedArray"):
        return Column(title, len(data), lambda part: of_pyarrow(data[part]))
    array = as_array(data)
    if array.ndim != 1:
        raise Error(f"a column has one dimension, but this has the shape {array.shape}")
    return Column(title, len(array), lambda part: of_numpy(array[part]))


def as_array(data: Any) -> NDArray[Any]:
    if isinstance(data, Mapping | AbstractSet) or not (isinstance(data, Iterable) or hasattr(data, "__array__")):
        raise Error(f"the data must be a sequence, an array or a table, not a {type(data).__name__}")
    try:
        array = np.asanyarray(data if hasattr(data, "__array__") or hasattr(data, "__len__") else list(data))
    except ValueError:
        raise Error("the rows of the data differ in length") from None
    if unreadable := {"m": "durations", "c": "complex numbers", "V": "records"}.get(array.dtype.kind):
        raise Error(f"the data holds {unreadable}; convert them to real numbers")
    return array


def of_numpy(array: NDArray[Any], zone: str | None = None) -> Cells:
    kind = array.dtype.kind
    if kind == "M":
        return Cells("times", filled(array.astype("M8[us]", copy=False).view(np.int64), MISSING), zone)
    if kind == "i" or (kind == "u" and not np.any(array >= 2**63)):
        return Cells("integers", filled(array.astype(np.int64, copy=False), MISSING))
    if kind in "bf":
        return Cells("floats", filled(array.astype(float, copy=False), np.nan))
    return of_objects(array.tolist())


def filled(array: NDArray[Any], missing: float) -> NDArray[Any]:
    return np.ascontiguousarray(np.ma.filled(array, missing))


def of_pandas(array: Any) -> Cells:
    pandas = sys.modules["pandas"]
    if isinstance(array.dtype, pandas.PeriodDtype):
        array = array.to_timestamp()
    if array.dtype.kind == "M":
        times = pandas.DatetimeIndex(array)
        zone = name_of(times.tz)
        if times.tz is None or zone:
            return of_numpy((times.tz_convert(None) if zone else times).to_numpy(), zone)
    elif array.dtype.kind in "iu":
        integers = array.to_numpy(dtype=np.uint64 if array.dtype.kind == "u" else np.int64, na_value=0)
        return of_numpy(np.ma.array(integers, mask=array.isna()))
    elif array.dtype.kind in "bf":
        return of_numpy(array.to_numpy(dtype=float, na_value=np.nan))
    return of_objects(array.tolist())


def of_polars(series: Any) -> Cells:
    if series.dtype.base_type().__name__ in ["Datetime", "Date"]:
        return of_numpy(series.to_numpy(), getattr(series.dtype, "time_zone", None))
    if series.dtype.is_integer() and series.dtype.base_type().__name__ not in ["Int128", "UInt128"]:
        return of_numpy(np.ma.array(series.fill_null(0).to_numpy(), mask=series.is_null().to_numpy()))
    if series.dtype.is_numeric() or series.dtype == bool:
        return of_numpy(series.cast(float).to_numpy())
    return of_objects(series.to_list())


def of_pyarrow(array: Any) -> Cells:
    pyarrow = sys.modules["pyarrow"]
    types = pyarrow.types
    if types.is_timestamp(array.type) or types.is_date(array.type):
        return of_numpy(np.asarray(array), getattr(array.type, "tz", None))
    if types.is_integer(array.type):
        return of_numpy(np.ma.array(np.asarray(array.fill_null(0)), mask=np.asarray(array.is_null())))
    if types.is_floating(array.type):
        return of_numpy(np.asarray(array))
    return of_objects(array.to_pylist())


def of_objects(items: list[Any]) -> Cells:
    if set(map(type, items)) == {str}:
        return Cells("texts", items)
    items = [None if is_missing(item) else item for item in items]
    present = [item for item in items if item is not None]
    if all(isinstance(item, Integral) for item in present):
        if all(abs(item) < 2**63 for item in present):
            return Cells("integers", np.array([MISSING if item is None else item for item in items], np.int64))
    elif all(isinstance(item, Real | Decimal | np.bool_) for item in present):
        return Cells("floats", np.array([np.nan if item is None else float(item) for item in items]))
    return Cells("texts", [text_of(item) for item in items])


def is_missing(item: Any) -> bool:
    if isinstance(item, np.datetime64 | np.timedelta64):
        return bool(np.isnat(item))
    if isinstance(item, float):
        return bool(np.isnan(item))
    return item is None or item is np.ma.masked or type(item).__name__ in ["NAType", "NaTType"]


def text_of(item: Any) -> str:
    if item is None:
        return ""
    return item.isoformat() if isinstance(item, date) else str(item)


def name_of(zone: Any) -> str | None:
    """None for a zone that has neither a name nor a fixed offset. Its times are then read as text, with their offsets."""
    path = getattr(zone, "_filename", "").partition("zoneinfo/")[2]
    if zone is None or (name := getattr(zone, "key", None) or getattr(zone, "zone", None) or path):
        return zone and str(name)
    if (offset := zone.utcoffset(None)) is None:
        return None
    hours, minutes = divmod(abs(round(offset.total_seconds() / 60)), 60)
    return f"{'-' if offset.days < 0 else '+'}{hours:02}:{minutes:02}" if offset else "UTC"
