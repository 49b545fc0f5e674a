"""Fixtures for the tests of any folder."""

import signal

import pytest

from toolchain.cli import main

# A shell's background job ignores Ctrl-C, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def command(capfd):
    """Gives a command's status, output and errors."""
    return lambda *words: (main(words), *capfd.readouterr())


@pytest.fixture
def pit(command, tmp_path, monkeypatch):
    """`command`, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return command
