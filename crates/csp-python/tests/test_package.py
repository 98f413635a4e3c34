"""The stubs, the help, the manual's code and the notebook."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import csp_core
import nbclient
import nbformat
import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[2]


def test_the_stubs_match_the_module(tmp_path):
    allowed = ["--allowlist", HERE / "unstubbed.txt"]
    command = [sys.executable, "-m", "mypy.stubtest", "csp_core._native", *allowed]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout


def test_everything_has_help():
    for name in csp_core.__all__:
        thing = getattr(csp_core, name)
        members = vars(thing).items() if inspect.isclass(thing) else []
        public = [getattr(thing, name) for name, _ in members if not name.startswith("_")]
        assert all(it.__doc__ for it in [thing, *public]), name
    assert doctest.testmod(csp_core) == (0, 6)


@pytest.mark.parametrize("page", ["README.md", "crates/csp-python/README.md", "docs/python.md"])
def test_the_manual_runs(page):
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )
    assert blocks
    for block in blocks:
        exec(block, {})  # noqa: S102


def test_the_lesson_runs():
    notebook = nbformat.read(ROOT / "examples/lesson.ipynb", as_version=4)
    nbclient.execute(notebook)
    shown = [it.get("data", {}) for cell in notebook.cells for it in cell.get("outputs", [])]
    assert any("nodes" in it.get("text/markdown", "") for it in shown)
    assert any("<iframe" in it.get("text/html", "") for it in shown)
