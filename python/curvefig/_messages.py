"""The module's exceptions and warnings."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from . import _core


class Error(ValueError):
    """A wrong call or input."""

    __module__ = "curvefig"


class FigureWarning(UserWarning):
    """A figure was drawn, but something was left out of it."""

    __module__ = "curvefig"


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except _core.Refusal as refusal:
        raise Error(str(refusal)) from None


def warn(messages: Iterable[str]) -> None:
    """Blames the caller's line."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for message in messages:
        warnings.warn(message, FigureWarning, stacklevel=level)
