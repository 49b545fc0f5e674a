"""The wheel holds everything that a build reads."""

import zipfile

from hatchling.build import build_wheel

from tests.cases import ROOT
from toolchain.extensions import GROUP, build_folder


def test_the_wheel_carries_the_compiler_and_its_data(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        shipped = set(wheel.namelist())
    places = {"toolchain": "", "runtime": "toolchain/data/", "rom": "toolchain/data/", "profiles": "toolchain/data/"}
    needed = {
        prefix + path.relative_to(ROOT).as_posix()
        for folder, prefix in places.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and path.suffix != ".pyc" and "_extensions" not in path.parts
    }
    assert "toolchain/data/rom/gba.ld" in needed
    assert needed - shipped == set()
    assert any(name.startswith(f"{build_folder().relative_to(ROOT)}/{GROUP}") for name in shipped)
