"""The program's messages, with keywords in place of its flags."""

import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from . import _core
from ._keywords import options

# Text in double quotes is the user's own.
FLAG = re.compile(
    r'"[^"]*"|(?<![\w-])--([a-z]+(?:-[a-z]+)*)(?:(?: \[?<[^>]*>\]?)+|(?: |=)(\'[^\']*\'|[^\s;)]*[^\s;).,:]))?'
)


class Error(ValueError):
    """A wrong call or input."""

    __module__ = "curvefig"


class FigureWarning(UserWarning):
    """A figure was drawn, but something was left out of it."""

    __module__ = "curvefig"


def reworded(command: str, message: str) -> str:
    def keyword(found: re.Match[str]) -> str:
        flag, word = found.groups()
        if flag is None:
            return found[0]
        name = flag.replace("-", "_")
        option = options(command).get(name)
        if option is None or word is None:
            return name + (f" {word}" if word else "")
        if option.kind != "Flag" and (word in [*option.choices, "file", "none"] or re.match(r"[-+'\d]", word)):
            return f"{name}={word if re.fullmatch(r'-?[0-9.]+', word) else repr(word.strip(chr(39)))}"
        return f"{name} {reworded(command, word)}"

    message = re.sub(r"^(standard input|input \d+): line", "row", message)
    return FLAG.sub(keyword, re.sub(r"^input 1: |standard input: ", "", message))


@contextmanager
def translated(command: str) -> Iterator[None]:
    try:
        yield
    except _core.Refusal as refusal:
        raise Error(reworded(command, str(refusal))) from None


def warn(command: str, messages: Iterable[str]) -> None:
    """Blames the caller's line."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for message in messages:
        warnings.warn(reworded(command, message), FigureWarning, stacklevel=level)
