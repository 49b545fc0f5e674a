"""The Pit compiler and the tools around it."""

from toolchain.extensions import use_extensions

use_extensions()
