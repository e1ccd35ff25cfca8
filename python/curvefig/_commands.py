"""The commands. NumPy is imported only for data, so that the program starts quickly."""

import inspect
import os
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import wraps
from itertools import groupby
from textwrap import fill
from typing import Any

from ._figure import Figure
from ._keywords import options
from ._messages import Error


def command(function: Callable[..., Figure]) -> Callable[..., Figure]:
    """Gives it the options of the command of its name as keywords."""
    name = function.__name__
    *own, _ = inspect.signature(function).parameters.values()
    known = [*options(name), *(one.name for one in own if one.kind is one.POSITIONAL_OR_KEYWORD)]

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Figure:
        for keyword in keywords.keys() - known:
            advice = "".join(f"; did you mean {close!r}?" for close in get_close_matches(keyword, known, 1))
            raise TypeError(f"{name}() got an unexpected keyword argument {keyword!r}{advice}")
        return function(*arguments, **keywords)

    lines = [inspect.cleandoc(function.__doc__ or "")]
    for heading, section in groupby(options(name).items(), lambda item: item[1].heading):
        lines += ["", f"{heading or 'Keywords'}:"]
        for keyword, option in section:
            choices = f" [{', '.join(option.choices)}]" if option.choices else ""
            text = f"{keyword}: {option.help}{choices}"
            lines.append(fill(text, 100, initial_indent="    ", subsequent_indent="        "))
    call.__doc__ = "\n".join(lines)
    added = [inspect.Parameter(keyword, inspect.Parameter.KEYWORD_ONLY, default=None) for keyword in options(name)]
    call.__dict__["__signature__"] = inspect.Signature([*own, *added], return_annotation=Figure)
    return call


@command
def dragon(generation: int | None = None, **keywords: Any) -> Figure:
    """Draws one or more dragon curves, of a generation up to 62."""
    return Figure("dragon", [] if generation is None else [generation], keywords, {})


@command
def squares(curves: str | os.PathLike[str] | Iterable[Iterable[int]], **keywords: Any) -> Figure:
    """Counts the squares of a Baekjoon 15685 input, and shows them. It is a path, or rows of (x, y, d, g)."""
    if isinstance(curves, str | os.PathLike):
        return Figure("squares", [curves], keywords, {})
    from ._data import text_of_curves

    return Figure("squares", [], keywords, {"": text_of_curves(curves)})


@command
def zorder(order: int, row: int | None = None, col: int | None = None, **keywords: Any) -> Figure:
    """Draws the traversal of a grid of 2**order cells a side, and finds a cell's index (Baekjoon 1074)."""
    if row is None and col is not None:
        raise Error("col needs a row")
    return Figure("zorder", [order, *(number for number in (row, col) if number is not None)], keywords, {})


@command
def points(data: Any, **keywords: Any) -> Figure:
    """Sorts a table's rows along a curve, cuts them into chunks, and shows which chunks a query reads.

    The data is a path, a file's content as bytes, a table of pandas, polars or pyarrow, or an array of (x, y) rows.
    """
    if isinstance(data, str | os.PathLike):
        return Figure("points", [data], keywords, {})
    from ._data import of_points

    given, keywords = of_points(data, keywords)
    return Figure("points", ["input"], keywords, {"input": given})


@command
def heatmap(*data: Any, **keywords: Any) -> Figure:
    """Lays data along the Z curve, with a panel for each argument.

    Each is a path, a file's content as bytes, a sequence or an array, or a column or a table of pandas, polars or pyarrow.
    """
    from ._data import inputs

    given, keywords = inputs(data, keywords)
    names = [one if isinstance(one, str | os.PathLike) else f"input {number}" for number, one in enumerate(given, 1)]
    named = {str(name): one for name, one in zip(names, given, strict=True) if name is not one}
    return Figure("heatmap", names, keywords, named)
