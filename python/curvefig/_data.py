"""The caller's data as the program's inputs. It is converted a slice at a time, and never changed."""

import io
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _columns
from ._columns import Cells, Column
from ._keywords import spelled
from ._messages import Error


@dataclass(frozen=True)
class Data:
    """The content of a file. See host.rs."""

    size: int
    read: Callable[[int, int], Any]
    """Gives a buffer of at most so many bytes, from a position on."""


@dataclass(frozen=True)
class Table:
    """Columns, which the program reads by the same rules as a CSV file. See frame.rs."""

    columns: list[Column]
    value_column: int | None = None
    index_column: int | None = None

    def __post_init__(self) -> None:
        if not self.columns or self.rows == 0:
            raise Error("the data is empty")
        for column in self.columns:
            if column.length != self.rows:
                raise Error(f"there are {self.rows:,} values, but {column.length:,} places in index_column")

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def rows(self) -> int:
        return self.columns[-1].length

    def cells(self, column: int, start: int, stop: int) -> Cells:
        return self.columns[column].get(slice(start, stop))


def of_bytes(content: bytes | bytearray) -> Data:
    return Data(len(content), lambda start, count: memoryview(content)[start : start + count])


def text_of_curves(rows: Any) -> bytes:
    """A table's names go with it, since its columns may be in any order."""
    if _columns.is_frame(rows):
        labels = _columns.labels_of(rows)
        columns = [column.get(slice(None)).items for column in _columns.columns_of(rows)]
        header = [labels] if all(isinstance(label, str) for label in labels) else []
        return "".join(spelled(row, "\t") + "\n" for row in [*header, *zip(*columns, strict=True)]).encode()
    try:
        rows = [list(row) for row in rows]
    except TypeError:
        raise Error("squares takes a path, or rows of four numbers") from None
    for number, row in enumerate(rows, 1):
        if len(row) != 4:
            raise Error(f"row {number} has {len(row)} numbers; each needs x, y, d and g")
    return "".join(spelled(row, " ") + "\n" for row in rows).encode()


def of_array(array: NDArray[Any]) -> Data:
    """As a .npy file."""
    if array.size == 0:
        raise Error("the data is empty")
    mask, plain = np.ma.getmask(array), np.asarray(array)
    flat = plain.reshape(-1) if plain.ndim < 2 or plain.flags.c_contiguous else plain.flat
    is_native = plain.dtype.kind != "O" and plain.itemsize <= 8 and not isinstance(mask, np.ndarray)
    dtype = plain.dtype if is_native else np.dtype(float)
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": dtype.str, "fortran_order": False, "shape": array.shape})
    head = header.getvalue()

    def read(start: int, count: int) -> Any:
        if start < len(head):
            return head[start : start + count]
        first, skipped = divmod(start - len(head), dtype.itemsize)
        part = slice(first, min(array.size, first + (skipped + count + dtype.itemsize - 1) // dtype.itemsize))
        items = flat[part].astype(dtype, copy=False)
        if isinstance(mask, np.ndarray):
            items = np.where(mask.flat[part], np.nan, items)
        return np.ascontiguousarray(items).view(np.uint8)[skipped : skipped + count]

    return Data(len(head) + array.size * dtype.itemsize, read)


def of_frame(frame: Any, value_column: Any, index_column: Any) -> list[Table]:
    index, labels = _columns.index_of(frame), _columns.labels_of(frame)
    columns = [*index, *_columns.columns_of(frame)]
    names = [column.name for column in columns]

    def position(label: Any) -> int | None:
        if label is None:
            return None
        if names.count(str(label)) == 1 and (isinstance(label, str) or label in labels):
            return names.index(str(label))
        if isinstance(label, int) and 1 <= label <= len(labels):
            return len(index) + label - 1
        raise Error(f"there is not one column called {label!r}; the columns are {names}")

    if not isinstance(index_column, str | int | None):
        columns.insert(0, _columns.column(index_column))
        names.insert(0, "")
        index = [columns[0], *index]
        key: int | None = 0
    else:
        key = position(index_column)
    return [
        Table(columns, position(one), key)
        for one in (value_column if isinstance(value_column, list) else [value_column])
    ]


def of_sequence(data: Any, index_column: Any) -> Data | Table:
    if not _columns.is_column(data):
        is_array = isinstance(data, np.ndarray)
        data = _columns.as_array(data)
        if index_column is None and (data.ndim > 1 or (is_array and data.dtype.kind in "biuf")):
            if data.dtype.kind not in "biufO":
                raise Error("an array of several dimensions must hold numbers")
            return of_array(data)
    values = _columns.column(data)
    keys = _columns.index_of(data) if index_column is None else [_columns.column(index_column)]
    return Table(
        [*keys, values], len(keys) if keys and values.has_numbers() else None, None if index_column is None else 0
    )


def of_points(data: Any, keywords: dict[str, Any]) -> tuple[Data | Table, dict[str, Any]]:
    """The input of `points`, and its keywords."""
    if isinstance(data, bytes | bytearray):
        return of_bytes(data), keywords
    if not _columns.is_frame(data):
        array = _columns.as_array(data)
        if array.ndim != 2 or array.dtype.kind not in "biufO":
            raise Error("points takes a path, a table, or an array with a row of numbers for each point")
        return of_array(array), keywords
    labels = _columns.labels_of(data)
    columns = _columns.columns_of(data)
    # The index comes last, so that the columns keep their numbers. pandas may label a column with a number too.
    numbers = {
        keyword: labels.index(keywords[keyword]) + 1
        for keyword in ["x_column", "y_column"]
        if isinstance(keywords.get(keyword), int) and keywords[keyword] in labels
    }
    return Table([*columns, *_columns.index_of(data)]), keywords | numbers


def inputs(data: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """A path, a `Data` or a `Table` for each panel, and the keywords that are left for the program."""
    if not data:
        raise Error("data is needed: a path, an array, a Series or a DataFrame")
    is_file = [isinstance(one, str | os.PathLike | bytes | bytearray) for one in data]
    value_column, index_column = keywords.get("value_column"), keywords.get("index_column")
    is_by_position = isinstance(index_column, str) and index_column == "none"
    if is_by_position:
        index_column = None
    if not all(is_file):
        if any(is_file) and (value_column is not None or index_column is not None):
            raise Error("value_column and index_column are for files or for other data, but not for both at once")
        if keywords.get("bytes") or keywords.get("input_format"):
            raise Error("input_format and bytes are for files")
        keywords = keywords | {"value_column": None, "index_column": None}

    given: list[Any] = []
    for one, is_a_file in zip(data, is_file, strict=True):
        if is_a_file:
            given.append(of_bytes(one) if isinstance(one, bytes | bytearray) else one)
        elif _columns.is_frame(one):
            given += of_frame(one, value_column, index_column)
        elif value_column is not None or isinstance(index_column, str | int):
            raise Error("value_column and index_column name the columns of a DataFrame or a file")
        else:
            given.append(of_sequence(one, index_column))
    if is_by_position and not any(isinstance(one, Data) for one, file in zip(given, is_file, strict=False) if not file):
        keywords = keywords | {"index_column": "none"}
    return given, keywords
