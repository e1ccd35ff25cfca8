"""Prints curvefig/__init__.pyi from the installed module, whose keywords are the commands' own options.

Run it with `python -P`, so that the source beside it is not imported instead.
"""

import inspect

import curvefig
from curvefig._keywords import Option, options

HEAD = """\
# Written by python/stubs.py.

import os
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any, Literal, TypeAlias

from ._figure import Figure as Figure
from ._messages import Error as Error
from ._messages import FigureWarning as FigureWarning

_Value: TypeAlias = str | float | timedelta | os.PathLike[str] | Sequence[Any] | None"""


def annotation(option: Option) -> str:
    if option.kind == "Flag":
        return "bool | None"
    choices = f"Literal[{', '.join(f'{choice!r}' for choice in option.choices)}] | " if option.choices else ""
    return choices.replace("'", '"') + ("Any" if option.placeholder == "COL" else "_Value")


def stubs() -> str:
    lines = [HEAD]
    for name in ["dragon", "squares", "zorder", "heatmap"]:
        function = getattr(curvefig, name)
        own = [str(one) for one in inspect.signature(function).parameters.values() if one.kind is not one.KEYWORD_ONLY]
        own = [one.replace("collections.abc.", "").replace("typing.", "") for one in own]
        keywords = [f"{keyword}: {annotation(option)} = None" for keyword, option in options(name).items()]
        parameters = [*own, *([] if own[0].startswith("*") else ["*"]), *keywords]
        lines += ["", f"def {name}(", *(f"    {one}," for one in parameters), ") -> Figure: ..."]
    return "\n".join(lines)


if __name__ == "__main__":
    print(stubs())
