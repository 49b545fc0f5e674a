"""The compiler gives the same code whether mypyc has compiled it or not, and never runs a stale build."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.cases import ROOT
from toolchain.extensions import COMPILED, PACKAGE, PLAIN_PYTHON
from toolchain.native.self_compile import compile_extensions

WHERE = "import toolchain.qbe.lower as a, toolchain.targets.gba.backend.code as b; print(a.__file__, b.__file__)"


def python(*words, plain=False, folder=ROOT):
    compile_extensions()
    environment = {**os.environ, PLAIN_PYTHON: "1" * plain, "PYTHONPATH": str(folder)}
    return subprocess.check_output([sys.executable, *words], cwd=folder, env=environment, text=True)


def suffixes(**how):
    return {os.path.splitext(name)[1] for name in python("-c", WHERE, **how).split()}


def test_the_compiled_modules_are_used_unless_plain_python_is_asked_for():
    assert suffixes() == {".so"}
    assert suffixes(plain=True) == {".py"}


def test_an_edit_to_any_source_sets_the_build_aside(tmp_path):
    compile_extensions()
    shutil.copytree(ROOT / "toolchain", tmp_path / "toolchain")
    assert suffixes(folder=tmp_path) == {".so"}
    with (tmp_path / "toolchain" / "options.py").open("a") as source:
        source.write("# edited\n")
    assert suffixes(folder=tmp_path) == {".py"}


def test_no_compiled_module_has_a_cached_property():
    """mypyc would drop the cache without a word, and builds would only get slower."""
    tops = [PACKAGE.joinpath(*name.split(".")) for name in COMPILED]
    sources = [path for top in tops for path in (top.rglob("*.py") if top.is_dir() else [top.with_suffix(".py")])]
    assert len(sources) > 100
    assert [path.name for path in sources if "cached_property" in path.read_text("utf-8")] == []


@pytest.mark.parametrize(
    "request_",
    [
        "examples/thaw/game.ce --emit asm",
        "examples/shooter/game.ce --emit asm",
        "examples/platformer/game.ce --emit asm --numbers fixed",
        "bench/large/colony.ce --emit asm",
        "bench/large/colony.ce --emit qbe --target host --profile host",
    ],
)
def test_both_forms_give_the_same_code(request_):
    compiled, plain = (python("-m", "toolchain", "build", *request_.split(), plain=plain) for plain in (False, True))
    assert compiled.count("\n") > 10_000
    assert compiled.splitlines() == plain.splitlines()
