"""Prints curvefig/__init__.pyi from the installed module, whose keywords are the commands' own options.

Run it with `python -P`, so that the source beside it is not imported instead.
"""

import inspect
import json

import curvefig
from curvefig._keywords import Option, options

HEAD = """\
# Written by python/stubs.py.

import os
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._figure import Figure as Figure
from ._messages import Error as Error
from ._messages import FigureWarning as FigureWarning

_Time: TypeAlias = date | timedelta | np.datetime64 | np.timedelta64
_Value: TypeAlias = str | float | _Time | np.number[Any] | os.PathLike[str] | Sequence[Any] | NDArray[Any] | None"""


def annotation(command: str, option: Option) -> str:
    if option.kind == "Flag":
        return "bool | None"
    if not option.choices:
        return "Any" if option.placeholder == "COL" else "_Value"
    choice = f"Literal[{', '.join(json.dumps(choice) for choice in option.choices)}]"
    # These also take a comma list, which no type can check.
    if option.repeats or (option.name == "layout" and command != "heatmap"):
        return f"Sequence[{choice}] | str | None"
    return f"{choice} | bool | None" if option.name == "bytes" else f"{choice} | None"


def stubs() -> str:
    lines = [HEAD]
    for name in ["dragon", "squares", "zorder", "points", "heatmap"]:
        function = getattr(curvefig, name)
        own = [str(one) for one in inspect.signature(function).parameters.values() if one.kind is not one.KEYWORD_ONLY]
        own = [one.replace("collections.abc.", "").replace("typing.", "") for one in own]
        keywords = [f"{keyword}: {annotation(name, option)} = None" for keyword, option in options(name).items()]
        parameters = [*own, *([] if own[0].startswith("*") else ["*"]), *keywords]
        lines += ["", f"def {name}(", *(f"    {one}," for one in parameters), ") -> Figure: ..."]
    return "\n".join(lines)


if __name__ == "__main__":
    print(stubs())
