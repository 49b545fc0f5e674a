"""Fixtures for the tests of any folder."""

import os
import signal
import subprocess
import sys

import pytest

from toolchain import extensions
from toolchain.cli import main

# A shell's background job ignores Ctrl-C, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """A compiled module cannot be patched, so a test that must do so runs again in a process that has none."""
    if not (pyfuncitem.get_closest_marker("patches_compiler") and extensions.are_in_use()):
        return None
    again = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", pyfuncitem.nodeid],
        cwd=pyfuncitem.config.rootpath,
        env={**os.environ, extensions.PLAIN_PYTHON: "1"},
        capture_output=True,
        text=True,
    )
    assert again.returncode == 0, again.stdout + again.stderr
    return True


@pytest.fixture
def command(capfd):
    """Gives a command's status, output and errors."""
    return lambda *words: (main(words), *capfd.readouterr())


@pytest.fixture
def pit(command, tmp_path, monkeypatch):
    """`command`, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return command
