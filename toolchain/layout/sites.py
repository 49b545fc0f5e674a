"""The image's table of sites and its pool of names (see runtime/c/image.h)."""

import struct
from typing import Final

from toolchain.mcode.ir import Site

_ROW: Final = struct.Struct("<6I")


class SiteTable:
    def __init__(self) -> None:
        self.sites: list[Site | None] = [None]
        self.rows = bytearray(_ROW.size)
        self.names = bytearray(1)
        self._indexes: dict[Site | None, int] = {None: 0}
        self._offsets = {"": 0}

    def index(self, site: Site | None) -> int:
        unlisted = []
        outer = site
        while outer is not None and outer not in self._indexes:
            unlisted.append(outer)
            outer = outer.inlined_at
        for inner in reversed(unlisted):
            self._indexes[inner] = len(self.sites)
            self.sites.append(inner)
            names = self.name(inner.file), self.name(inner.function), self.name(inner.detail)
            self.rows += _ROW.pack(inner.line, inner.column, *names, self._indexes[inner.inlined_at])
        return self._indexes[site]

    def name(self, name: str) -> int:
        if name not in self._offsets:
            self._offsets[name] = len(self.names)
            self.names += name.replace("\0", "\\0").encode("utf-8", "replace") + b"\0"
        return self._offsets[name]
