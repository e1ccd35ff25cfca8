"""Threads, signals, forks, notebooks and the program."""

import base64
import multiprocessing
import os
import pickle
import signal
import struct
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import nbclient
import nbformat
import pytest

import curvefig as cf

COMMAND = Path(sys.executable).with_name("curvefig")


def until(holds):
    for _ in range(3000):
        if holds():
            return
        time.sleep(0.01)
    raise TimeoutError


def test_another_thread_runs_and_ctrl_c_stops_a_long_call(tmp_path):
    def interrupt():
        until(lambda: any(tmp_path.iterdir()))
        os.kill(os.getpid(), signal.SIGINT)

    # A shell's background job starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    figure = cf.dragon(62, size=60_000)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        figure.save(tmp_path / "large.png")
    until(lambda: not any(tmp_path.iterdir()))
    assert cf.zorder(3, 2, 3).facts["index"] == 13


def draw(generation):
    return cf.dragon(generation).png()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_it_works_after_a_fork():
    own = draw(20)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(draw, [20]).get(60) == own


def test_figures_show_sharp_in_a_notebook():
    calls = ["import curvefig as cf; cf.zorder(3, width=400)", "cf.dragon(5, animate='grow', frames=4, width=400)"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(call) for call in calls])
    for cell, is_animated in zip(nbclient.execute(notebook).cells, [False, True], strict=True):
        [output] = cell.outputs
        png = base64.b64decode(output.data["image/png"])
        assert (struct.unpack(">I", png[16:20]), output.metadata["image/png"]["width"]) == ((800,), 400)
        assert (b"acTL" in png) == is_animated


def test_figures_show_in_marimo():
    from marimo._output.formatting import try_format

    shown = try_format(cf.dragon(3))
    assert shown.traceback is None
    assert shown.data["image/png"].startswith("data:image/png;base64,iVBORw0KGgo")


def test_a_figure_survives_a_pickle(tmp_path):
    file = tmp_path / "values.txt"
    file.write_text("5\n7\n9\n")
    figures = [cf.dragon(5, theme="dark"), cf.squares([(3, 3, 0, 1)]), cf.heatmap([1, 2], [3], top=1), cf.heatmap(file)]
    pickled = pickle.dumps(figures)
    file.unlink()
    for figure, copy in zip(figures, pickle.loads(pickled), strict=True):
        assert (copy.png(), copy.facts, copy.notes) == (figure.png(), figure.facts, figure.notes)


@pytest.mark.skipif(sys.platform != "linux", reason="it counts the threads in /proc")
def test_pools_are_not_kept():
    cf.dragon(3).png()
    before = len(os.listdir("/proc/self/task"))
    for threads in range(1, 41):
        cf.dragon(3, threads=threads).png()
    deadline = time.monotonic() + 30
    while len(os.listdir("/proc/self/task")) > before and time.monotonic() < deadline:
        time.sleep(0.05)
    assert len(os.listdir("/proc/self/task")) <= before


def test_the_stubs_take_times_and_refuse_typos(tmp_path):
    lines = [
        "import datetime, curvefig as cf",
        "cf.heatmap([1], mark=datetime.datetime.now())",
        "cf.dragon(theme='drak')",
    ]
    (tmp_path / "use.py").write_text("\n".join(lines))
    said = subprocess.run([sys.executable, "-m", "mypy", "use.py"], cwd=tmp_path, capture_output=True, check=False)
    assert [line.split(":")[1] for line in said.stdout.decode().splitlines() if ": error" in line] == ["3"]


def test_the_command_is_the_whole_program(tmp_path):
    def run(*words):
        done = subprocess.run([COMMAND, *words], cwd=tmp_path, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout

    assert [run("zorder", "3", "2", "3"), run("dragon", "63"), run("dragon"), run("squares", "absent")] == [
        (0, "13\n"),
        (2, ""),
        (2, ""),
        (1, ""),
    ]
    with subprocess.Popen([COMMAND, "dragon", "62", "--size", "60000"], cwd=tmp_path) as drawing:
        until(lambda: any(tmp_path.iterdir()))
        drawing.send_signal(signal.SIGINT)
    assert (drawing.returncode, list(tmp_path.iterdir())) == (-signal.SIGINT, [])
    with subprocess.Popen([COMMAND, "view", "--no-open"], stdout=subprocess.PIPE, text=True) as viewer:
        page = build_opener(ProxyHandler({})).open(viewer.stdout.readline().strip()).read()
        viewer.send_signal(signal.SIGINT)
    assert b"Command" in page and viewer.returncode == -signal.SIGINT
