import base64
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _core
from ._keywords import options, spelled
from ._messages import Error, translated, warn

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._data import Data, Table


class Figure:
    """A figure that is laid out. It shows itself in a notebook, and keeps no reference to the data that it was drawn from."""

    __module__ = "curvefig"

    facts: dict[str, Any]
    """What the program prints for `--json`."""
    notes: list[str]
    """What was read, guessed or left out. The warnings are among them."""

    def __init__(
        self, command: str, arguments: list[Any], keywords: dict[str, Any], inputs: "Mapping[str, bytes | Data | Table]"
    ) -> None:
        words = [command, "--json"]
        for keyword, value in keywords.items():
            words += options(command)[keyword].words(value)
        self._words = [*words, "--", *map(spelled, arguments)]
        self._draw(inputs, None)
        warn([note for note, is_warning in self._drawn.notes() if is_warning])

        # A pickle needs the small inputs too. What a figure has read stands for its data.
        labels = keywords.get("labels")
        files = [keywords.get("font"), *(labels if isinstance(labels, list) else [labels])]
        files += arguments if command == "squares" else []
        self._files = {name: Path(name).absolute() for name in map(spelled, filter(None, files))}
        self._contents = {name: content for name, content in inputs.items() if isinstance(content, bytes)}

    def _draw(self, inputs: "Mapping[str, bytes | Data | Table]", saved: bytes | None) -> None:
        with translated():
            self._drawn = _core.Drawn(self._words, inputs, saved)
        self.facts = json.loads(self._drawn.answer())
        self.notes = [note for note, _ in self._drawn.notes()]

    def __getstate__(self) -> tuple[list[str], dict[str, bytes], bytes | None]:
        contents = self._contents | {name: path.read_bytes() for name, path in self._files.items()}
        return self._words, contents, self._drawn.saved()

    def __setstate__(self, state: tuple[list[str], dict[str, bytes], bytes | None]) -> None:
        self._words, self._contents, saved = state
        self._files = {}
        self._draw(self._contents, saved)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .png, .svg, .gif or .apng, whole or not at all. The name may hold {theme} and {panel}."""
        try:
            with translated():
                warn(self._drawn.save(os.fspath(path)))
        except OSError as error:
            raise type(error)(f"cannot write {os.fspath(path)}: {error}") from None

    def png(self) -> bytes:
        """The content of its PNG file or, for an animation, of its APNG."""
        return self._content(is_vector=False)

    def svg(self) -> str:
        """The text of its SVG file."""
        return self._content(is_vector=True).decode()

    def probe(self, x: float, y: float) -> dict[str, Any] | None:
        """What lies at a pixel of the PNG, or None outside the plots."""
        found: dict[str, Any] | None = json.loads(self._drawn.probe(x, y))
        return found

    def cells(self) -> "dict[str, NDArray[Any]]":
        """Each cell of a heatmap that has a value: its row, col, first, last and value, and its panel among several."""
        import numpy as np

        columns = self._drawn.cells()
        if columns is None:
            raise Error("only a heatmap has cells")
        cells = dict(zip(["panel", "row", "col", "first", "last", "value"], map(np.array, columns), strict=True))
        return {key: column for key, column in cells.items() if key != "panel" or "panels" in self.facts}

    def _content(self, is_vector: bool) -> bytes:
        with translated():
            content, warnings = self._drawn.content(is_vector)
        warn(warnings)
        return content

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        with translated():
            content, (width, height) = self._drawn.sharp()
        size = {"width": round(width), "height": round(height), "alt": self._drawn.alt()}
        return {"image/png": base64.b64encode(content).decode()}, {"image/png": size}

    def __repr__(self) -> str:
        return f"<curvefig.Figure: {self._drawn.alt()}>"
