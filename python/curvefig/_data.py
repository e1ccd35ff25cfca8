"""The caller's data as the bytes that the program reads. It is converted a slice at a time, and never changed."""

import io
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _columns
from ._columns import Column, Keys
from ._keywords import spelled
from ._messages import Error

ROW = np.dtype([("key", "<i8"), ("value", "<f8")])


@dataclass(frozen=True)
class Data:
    """See host.rs."""

    size: int
    read: Callable[[int, int], Any]
    """Gives a buffer of at most so many bytes, from a position on."""
    series: tuple[str, bool, bool, str | None] | None = None
    """The fields of `Series` in the library."""


def of_bytes(content: bytes | bytearray) -> Data:
    return Data(len(content), lambda start, count: memoryview(content)[start : start + count])


def of_rows(rows: Any) -> Data:
    try:
        rows = [list(row) for row in (rows.to_numpy() if _columns.is_frame(rows) else rows)]
    except TypeError:
        raise Error("squares takes a path, or rows of four numbers") from None
    for number, row in enumerate(rows, 1):
        if len(row) != 4:
            raise Error(f"row {number} has {len(row)} numbers; each needs x, y, d and g")
    return of_bytes("".join(spelled(row, " ") + "\n" for row in rows).encode())


def streamed(head: bytes, length: int, size: int, items: Callable[[slice], NDArray[Any]], series: Any) -> Data:
    """A head, and then so many items of this size."""

    def read(start: int, count: int) -> Any:
        if start < len(head):
            return head[start : start + count]
        first, skipped = divmod(start - len(head), size)
        part = items(slice(first, min(length, first + (skipped + count + size - 1) // size)))
        return np.ascontiguousarray(part).view(np.uint8)[skipped : skipped + count]

    return Data(len(head) + length * size, read, series)


def of_column(values: Column, keys: Keys | None) -> Data:
    if values.length == 0:
        raise Error("the data is empty")
    if keys is None:
        head, dtype = io.BytesIO(), values.get(slice(0, 1)).dtype
        np.lib.format.write_array_header_1_0(
            head, {"descr": dtype.str, "fortran_order": False, "shape": (values.length,)}
        )
        return streamed(head.getvalue(), values.length, dtype.itemsize, values.get, (values.name, False, False, None))
    if keys.column.length != values.length:
        raise Error(f"there are {values.length:,} values, but {keys.column.length:,} places in index_column")

    def rows(part: slice) -> NDArray[Any]:
        made = np.empty(part.stop - part.start, ROW)
        made["key"], made["value"] = keys.column.get(part), values.get(part)
        return made

    return streamed(b"", values.length, ROW.itemsize, rows, (values.name, True, keys.are_times, keys.zone))


def of_frame(frame: Any, keywords: dict[str, Any]) -> list[Data]:
    def chosen(label: Any) -> Any:
        labels = list(frame.columns)
        if labels.count(label) != 1 and not (isinstance(label, int) and 1 <= label <= len(labels)):
            raise Error(f"there is not one column called {label!r}; the columns are {labels}")
        return frame[label] if label in labels else _columns.each(frame)[label - 1]

    label, columns = keywords.get("index_column"), _columns.each(frame)
    if label is not None and label in getattr(getattr(frame, "index", None), "names", []):
        index = frame.index.get_level_values(label)
    elif label is not None:
        index = chosen(label)
    else:
        timed = [one for one in [getattr(frame, "index", None), *columns] if _columns.has_times(one)]
        index = timed[0] if timed else None
    if (wanted := keywords.get("value_column")) is not None:
        values = [chosen(one) for one in (wanted if isinstance(wanted, list) else [wanted])]
    else:
        values = [one for one in columns if _columns.has_numbers(one) and (index is None or one.name != index.name)]
        if len(values) != 1:
            raise Error(f"choose a column with value_column; those of numbers are {[one.name for one in values]}")
    keys = None if index is None else _columns.keys(index, keywords.get("time_zone"))
    return [of_column(_columns.values(one), keys) for one in values]


def inputs(data: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """A path or a `Data` for each panel, and the keywords that are left for the program."""
    is_file = [isinstance(one, str | os.PathLike | bytes | bytearray) for one in data]
    if not data:
        raise Error("heatmap needs data: a path, an array, a Series or a DataFrame")
    if (
        not all(is_file)
        and any(is_file)
        and any(keywords.get(key) is not None for key in ["value_column", "index_column"])
    ):
        raise Error("value_column and index_column are for files or for other data, but not for both at once")
    given: list[Any] = []
    for one, is_a_file in zip(data, is_file, strict=True):
        index = keywords.get("index_column")
        if is_a_file:
            given.append(of_bytes(one) if isinstance(one, bytes | bytearray) else one)
        elif _columns.is_frame(one):
            given += of_frame(one, keywords)
        elif keywords.get("value_column") is not None or isinstance(index, str | int):
            raise Error("value_column and index_column name the columns of a DataFrame or a file")
        else:
            index = one.index if index is None and _columns.has_times(getattr(one, "index", None)) else index
            keys = None if index is None else _columns.keys(index, keywords.get("time_zone"))
            given.append(of_column(_columns.values(one), keys))
    return given, keywords if all(is_file) else keywords | {"value_column": None, "index_column": None}
