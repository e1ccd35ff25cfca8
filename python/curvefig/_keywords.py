"""Keywords, as the commands' own definition gives them."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Any

from . import _core

# A figure has these as methods.
NOT_KEYWORDS = {"output", "format", "json", "list", "probe"}

BOX = "X0,Y0,X1,Y1"


@dataclass(frozen=True)
class Option:
    name: str
    kind: str | dict[str, int]
    choices: list[str]
    placeholder: str
    heading: str
    help: str

    @property
    def repeats(self) -> int:
        """How many values it takes each time, or 0 if it is given once."""
        return self.kind["Repeated"] if isinstance(self.kind, dict) else 0

    def words(self, value: Any) -> Iterator[str]:
        flag = f"--{self.name}"
        if hasattr(value, "tolist"):
            # `tolist` would turn nanoseconds into integers, and a month into its first day.
            is_time = getattr(getattr(value, "dtype", None), "kind", "") in ["M", "m"]
            value = (list(value) if value.ndim else value) if is_time else value.tolist()
        if value is None or value is False:
            return
        if self.placeholder == BOX and isinstance(value, list | tuple):
            is_one_box = not self.repeats or all(is_an_edge(edge) for edge in value)
            value = [tuple(value)] if is_one_box and value else list(value)
            yield from (f"{flag}={spelled(box)}" for box in value)
            return
        for one in value if self.repeats and isinstance(value, list) else [value]:
            if one is True:
                yield flag
            elif self.repeats > 1:
                yield from [flag, *map(spelled, one if isinstance(one, tuple | list) else [one])]
            else:
                yield f"{flag}={spelled(one, {'size': 'x', 'window': '..'}.get(self.name, ','))}"


@cache
def options(command: str) -> dict[str, Option]:
    every = [Option(**fields) for fields in json.loads(_core.definitions(command))]
    return {
        one.name.replace("-", "_"): one for one in every if one.kind != "Positional" and one.name not in NOT_KEYWORDS
    }


def is_an_edge(value: Any) -> bool:
    """Whether an item of a sequence is one edge of a box, and not a whole box."""
    return "," not in spelled(value)


def spelled(value: Any, separator: str = ",") -> str:
    if value is None:
        return ""
    if isinstance(value, tuple | list):
        return separator.join(map(spelled, value))
    if isinstance(value, timedelta):
        return f"{value // timedelta(microseconds=1)}us"
    if type(value).__name__ == "timedelta64":
        is_in_months = value.dtype.str.endswith(("[M]", "[Y]"))
        return f"{value.astype('m8[M]').astype(int)}mo" if is_in_months else f"{value.astype('m8[us]').astype(int)}us"
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**63:
        return str(int(value))
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
