"""Keywords, figures and errors."""

import json
import pydoc
import re
import runpy
import shlex
from datetime import timedelta
from pathlib import Path

import pytest

import curvefig as cf
from curvefig._keywords import options

CURVES = [(3, 3, 0, 1), (4, 2, 1, 3), (4, 2, 2, 1)]


def as_call(words):
    command, arguments, keywords = words.pop(0), [], {}
    while words:
        word = words.pop(0)
        if not word.startswith("--"):
            arguments.append(word)
            continue
        name = word[2:].replace("-", "_")
        option = options(command)[name]
        values = tuple(words.pop(0) for _ in range(0 if option.kind == "Flag" else max(option.repeats, 1)))
        keywords[name] = [*keywords.get(name, []), values] if option.repeats else (values or True)
    return getattr(cf, command)(*arguments, **keywords)


def test_the_gallery_is_the_programs_bytes(root, samples, program):
    calls = re.findall(r"`curvefig (.*?) -o (\S+)`", (root / "output/README.md").read_text())
    assert len(calls) > 30
    for folder in ["ours", "theirs"]:
        Path(folder).mkdir()
    for call, name in calls:
        as_call(shlex.split(call)).save(f"ours/{name}")
        program(*shlex.split(call), "-o", f"theirs/{name}")
    ours, theirs = ({file.name: file.read_bytes() for file in Path(folder).iterdir()} for folder in ["ours", "theirs"])
    assert [name for name in theirs if ours[name] != theirs[name]] == []


@pytest.mark.parametrize(
    ("draw", "call"),
    [
        (lambda: cf.dragon(62, zoom=3e7, theme="dark", twin=False, title=None), "dragon 62 --zoom 3e7 --theme dark"),
        (lambda: cf.dragon(6, view=(-8, -8, 8, 8), size=(300, 200)), "dragon 6 --view=-8,-8,8,8 --size 300x200"),
        (lambda: cf.dragon(curve=[(0, 0, 0, 3), (-1, 1, 2, 4)]), "dragon --curve 0,0,0,3 --curve=-1,1,2,4"),
        (lambda: cf.dragon(5, color=["red", "blue"], title="-o a"), "dragon 5 --color red,blue '--title=-o a'"),
        (lambda: cf.dragon(5, arrow=[((0, 0), (-1, -1))], mark=(0, 0)), "dragon 5 --arrow 0,0 -1,-1 --mark 0,0"),
        (lambda: cf.zorder(3, 2, 3, steps=True, lang="ko"), "zorder 3 2 3 --steps --lang ko"),
        (
            lambda: cf.zorder(2, layout=["z", "rows"], hide=["grid", "ends"]),
            "zorder 2 --layout z,rows --hide grid,ends",
        ),
        (lambda: cf.squares([*CURVES, (2, 7, 3, 4)]), "squares input.txt"),
        (lambda: cf.heatmap(Path("load.csv"), wrap=timedelta(days=1), top=2), "heatmap load.csv --wrap 1d --top 2"),
        (lambda: cf.heatmap(Path("firmware.bin").read_bytes(), bytes=True), "heatmap firmware.bin --bytes"),
    ],
)
def test_keywords_are_options(samples, program, draw, call):
    figure, words = draw(), shlex.split(call)
    assert figure.png() == program(*words, "-o", "-")
    assert figure.svg() == program(*words, "-o", "-", "--format", "svg").decode()
    assert figure.facts == json.loads(program(*words, "--json"))
    assert figure.probe(150, 120) == json.loads(program(*words, "--probe", "150,120"))


def test_cells_are_the_programs_list(samples, program):
    for files in [["load.csv"], ["load.csv", "load.csv"]]:
        header, *rows = (
            line.split(",") for line in program("heatmap", *files, "--list", "cells").decode().splitlines()
        )
        cells = cf.heatmap(*files).cells()
        assert list(cells) == header
        for key, column in zip(header, zip(*rows, strict=True), strict=True):
            assert cells[key].tolist() == list(column if key in ["first", "last"] else map(float, column))


@pytest.mark.parametrize(
    ("draw", "kind", "words"),
    [
        (lambda: cf.dragon(63), cf.Error, "62"),
        (lambda: cf.dragon(3, line_width="wide"), cf.Error, "for line_width: "),
        (lambda: cf.dragon(3, rule="edges"), cf.Error, "rule says how squares are counted; add squares"),
        (lambda: cf.heatmap([0, -1], norm="log"), cf.Error, "use norm='symlog' or linear"),
        (lambda: cf.squares([(1, 2, 9, 3)]), cf.Error, "row 1"),
        (lambda: cf.squares([(1, 2, 3), (0, 1, 2, 3, 4)]), cf.Error, "row 1 has 3"),
        (lambda: cf.dragon(3).cells(), cf.Error, "heatmap"),
        (lambda: cf.dragon(3, colour="red"), TypeError, "did you mean 'color'"),
        (lambda: cf.dragon(3, output="a.png"), TypeError, "'output'"),
        (lambda: cf.heatmap("absent.csv"), FileNotFoundError, "absent.csv"),
        (lambda: cf.dragon(3).save("absent/a.png"), FileNotFoundError, "absent/a.png"),
    ],
)
def test_errors_name_keywords(draw, kind, words, capfd):
    with pytest.raises(kind) as raised:
        draw()
    assert words in str(raised.value) and "--" not in str(raised.value)
    assert capfd.readouterr() == ("", "")


def test_warnings_blame_the_caller_and_keep_the_users_text():
    with pytest.warns(cf.FigureWarning, match='"--top 3"') as caught:
        figure = cf.dragon(3, panel_title=["a", "--top 3"])
    assert caught[0].filename == __file__ and str(caught[0].message) in figure.notes


def test_help_and_stubs_follow_the_definition(root):
    text = pydoc.render_doc(cf.heatmap, renderer=pydoc.plaintext)
    assert "time_zone: The calendar to follow" in text and "--" not in text
    stubs = runpy.run_path(str(root / "python/stubs.py"))["stubs"]()
    assert Path(cf.__file__).with_suffix(".pyi").read_text() == stubs + "\n", "see python/stubs.py"
    assert Path(cf.__file__).with_name("py.typed").exists()


def test_the_examples_in_the_docs_work(root, samples):
    names = {}
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) >= 6
    for block in blocks:
        exec(re.sub(r"^(.+?)  +# is (.+)$", r"assert \1 == \2", block, flags=re.MULTILINE), names)  # noqa: S102


def test_a_figure_is_not_saved_over_its_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cf.dragon(3).save("in.png")
    before = (tmp_path / "in.png").read_bytes()
    figure = cf.heatmap("in.png")
    (tmp_path / "link.png").symlink_to("in.png")
    monkeypatch.chdir(tmp_path.parent)
    for name in ["in.png", "link.png"]:
        with pytest.raises(cf.Error, match="is the input"):
            figure.save(tmp_path / name)
    assert (tmp_path / "in.png").read_bytes() == before


def test_frames_are_the_programs_files(samples, program):
    cf.dragon(9, angle=100, shade=0.5, animate="fold", frames=3, size=90).save("ours-{frame}.png")
    program(*shlex.split("dragon 9 --angle 100 --shade 0.5 --animate fold --frames 3 --size 90 -o theirs-{frame}.png"))
    ours, theirs = ([file.read_bytes() for file in sorted(Path().glob(f"{name}-*"))] for name in ["ours", "theirs"])
    assert len(set(ours)) == 3 and ours == theirs
