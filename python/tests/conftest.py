import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def sample_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    subprocess.run([ROOT / "target/debug/examples/sample_data"], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def samples(sample_files, tmp_path, monkeypatch):
    """The sample inputs, in the current folder."""
    shutil.copytree(sample_files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def program():
    """Runs the program that cargo built, and gives what it prints."""

    def run(*words, input=b""):
        return subprocess.run(
            [ROOT / "target/debug/curvefig", *words], input=input, check=True, capture_output=True
        ).stdout

    return run
