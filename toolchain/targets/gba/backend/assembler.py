"""Writes a run of blocks as text: chooses each branch's form, and places literal pools within reach of their loads.

Pools are placed as if every branch took its longest form. Branches then only shrink, which keeps everything in reach.
"""

from __future__ import annotations

from typing import Final, NamedTuple

from toolchain.qbe.il import Jump, SourceLine
from toolchain.targets.gba.backend.machine import OPPOSITE, Block, FrameEntry, Line, flow

# A little under the true limits, to allow for the pipeline and for alignment.
_ARM_POOL_REACH: Final = 4000
_THUMB_POOL_REACH: Final = 980
_THUMB_CONDITIONAL_REACH: Final = 248
_THUMB_BRANCH_REACH: Final = 2040
_LONGEST_THUMB_BRANCH: Final = 6
_JUMP_BYTES: Final = 4  # at most


class Label(Line):
    __slots__ = ()


class Branch(Line):
    """Its text is the target."""

    __slots__ = ("condition", "is_rare")

    def __init__(self, condition: str, target: str, thumb: bool, is_rare: bool = False) -> None:
        super().__init__(target, _LONGEST_THUMB_BRANCH if thumb and condition else 4, 0)
        self.condition = condition
        self.is_rare = is_rare


def _aside_size(line: Line) -> int:
    """With the branch back. That of a line with none allows for a far branch."""
    if not line.aside:
        return _JUMP_BYTES
    return sum(4 if text.startswith("bl ") else 2 for text in line.aside.split("\n")) + 2


class Written(NamedTuple):
    """A part's text, with the calls in it."""

    text: str
    entries: list[tuple[str, FrameEntry]]


class Part:
    """The blocks of one function that lie together, in ROM or in IWRAM."""

    def __init__(self, name: str, blocks: list[Block], labels: dict[Block, str], thumb: bool) -> None:
        self.name = name
        self.thumb = thumb
        self._pool_count = 0
        self._label_count = 0
        lines = self._with_branches(blocks, labels)
        if thumb:
            # A far branch that is seldom taken goes by way of a near one, so that the usual path takes none.
            for branch, distance in self._distances([line for line, _ in lines]):
                if branch.is_rare and distance > _THUMB_CONDITIONAL_REACH:
                    branch.aside = ""
        self.lines = self._with_pools(lines)
        if thumb:
            self._shorten_branches()
            self._shorten_branches()
        self.size = sum(line.size for line in self.lines)

    def _with_branches(self, blocks: list[Block], labels: dict[Block, str]) -> list[tuple[Line, bool]]:
        """Each line, and whether control never runs on past it."""
        near = set(blocks)
        lines: list[tuple[Line, bool]] = []

        def branch(condition: str, target: Block) -> None:
            is_rare = bool(condition) and (target.cold or flow(block, target) < block.weight / 2)
            line: Line = Branch(condition, labels[target], self.thumb, is_rare)
            if target not in near:
                line = Line(f"ldr{condition} pc, ", 4, 0)
                line.literal = labels[target]
            lines.append((line, not condition))

        for block, following in zip(blocks, [*blocks[1:], None], strict=True):
            lines.append((Label(f"{labels[block]}:", 0, 0), False))
            lines += [(line, False) for line in block.lines]
            if not block.succs:
                lines[-1] = (lines[-1][0], True)
                continue
            last = block.succs[-1]
            if block.jump is Jump.JNZ:
                first, condition = block.succs[0], block.condition
                if first is following or (last is not following and flow(block, last) > flow(block, first)):
                    first, last, condition = last, first, OPPOSITE[condition]
                branch(condition, first)
            if last is not following:
                branch("", last)
        return lines

    def _with_pools(self, lines: list[tuple[Line, bool]]) -> list[Line]:
        reach = _THUMB_POOL_REACH if self.thumb else _ARM_POOL_REACH
        out: list[Line] = []
        pool: dict[str, int] = {}
        asides: list[Line] = []
        address = first_load = first_aside = 0  # the last two are of what waits to be placed

        def place(waiting: list[Line]) -> None:
            nonlocal address
            out.extend(waiting)
            address += sum(line.size for line in waiting)
            waiting.clear()

        for line, is_last in lines:
            end = address + line.size + sum(aside.size for aside in asides) + _aside_size(line) + _JUMP_BYTES
            is_pool_due = pool and end + 4 * len(pool) - first_load > reach
            if is_pool_due or (asides and end - first_aside > _THUMB_CONDITIONAL_REACH):
                past = self._new_label()
                asides.insert(0, Branch("", past, self.thumb))
                place([*asides, *([self._flush(pool)] if is_pool_due else []), Label(f"{past}:", 0, 0)])
                asides.clear()
            if line.literal is not None:
                first_load = first_load if pool else address
                line.text += f"{self._pool_label()}+{4 * pool.setdefault(line.literal, len(pool))}"
            if line.aside is not None:
                first_aside = first_aside if asides else address
                asides += self._set_aside(line)
            out.append(line)
            address += line.size
            if is_last:
                place(asides)
                if pool and address - first_load > reach // 2:
                    place([self._flush(pool)])
        if pool:
            out.append(self._flush(pool))
        return out

    def _set_aside(self, line: Line) -> list[Line]:
        """Points a line's conditional branches at code that will follow soon, off the usual path."""
        label = self._new_label()
        if type(line) is Branch:
            onward = Branch("", line.text, True)
            line.text, line.size = label, 2
            return [Label(f"{label}:", 0, 0), onward]
        line.text = f"{line.text.replace('@', label)}\n{label}.back:"
        return [Line(f"{label}:\n{line.aside}\nb {label}.back", _aside_size(line), line.site)]

    def _new_label(self) -> str:
        self._label_count += 1
        return f".L{self.name}.near{self._label_count}"

    def _distances(self, lines: list[Line]) -> list[tuple[Branch, int]]:
        addresses = {}
        branches = []
        address = 0
        for line in lines:
            if type(line) is Label:
                addresses[line.text[:-1]] = address
            elif type(line) is Branch:
                branches.append((line, address))
            address += line.size
        return [(branch, abs(addresses[branch.text] - address)) for branch, address in branches]

    def _pool_label(self) -> str:
        return f".L{self.name}.pool{self._pool_count}"

    def _flush(self, pool: dict[str, int]) -> Line:
        line = Line(f".balign 4\n{self._pool_label()}:\n.word {', '.join(pool)}", 4 * len(pool) + 2 * self.thumb, 0)
        self._pool_count += 1
        pool.clear()
        return line

    def _shorten_branches(self) -> None:
        for branch, distance in self._distances(self.lines):
            if branch.condition and distance <= _THUMB_CONDITIONAL_REACH:
                branch.size = 2
            elif distance <= _THUMB_BRANCH_REACH:
                branch.size = min(branch.size, 4 if branch.condition else 2)

    def _spell(self, branch: Branch) -> str:
        if not self.thumb or branch.size == 2:
            return f"b{branch.condition} {branch.text}"
        if not branch.condition:
            return f"bl {branch.text}"
        jump = "b" if branch.size == 4 else "bl"
        return f"b{OPPOSITE[branch.condition]} .+{branch.size}\n{jump} {branch.text}"

    def written(self, locations: list[str], site: int) -> Written:
        """`locations` has the `.loc` directive of each site, or nothing."""
        location = locations[site]
        entries: list[tuple[str, FrameEntry]] = []
        text = [".balign 4", ".thumb" if self.thumb else ".arm", f".type {self.name}, %function", f"{self.name}:"]
        text += [".cfi_startproc", location]
        depth = 0
        for line in self.lines:
            if line.depth is not None and line.depth != depth:
                text.append(f".cfi_def_cfa_offset {line.depth}")
                if not (depth and line.depth):
                    text.append(".cfi_offset lr, -4" if line.depth else ".cfi_restore lr")
                depth = line.depth
            if line.site and locations[line.site] not in (location, ""):
                location = locations[line.site]
                text.append(location)
            text.append(self._spell(line) if type(line) is Branch else line.text)
            if line.entry is not None:
                label = f".L{self.name}.call{len(entries)}"
                text.append(f"{label}:")
                entries.append((label, line.entry))
        text.append(f".cfi_endproc\n.size {self.name}, . - {self.name}")
        return Written("\n".join(text), entries)


def source_directives(sites: list[SourceLine]) -> tuple[list[str], list[str]]:
    """The `.file` directives, and each site's `.loc`."""
    numbers: dict[str, int] = {}
    locations = [
        f".loc {numbers.setdefault(file, len(numbers) + 1)} {line}" if file and line else "" for file, line, _ in sites
    ]
    files = [f".file {number} {quoted(file.encode('utf-8', 'surrogateescape'))}" for file, number in numbers.items()]
    return files, locations


_ESCAPES: Final = [chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\' else f"\\{byte:03o}" for byte in range(256)]


def quoted(data: bytes) -> str:
    return f'"{data.decode("latin-1").translate(_ESCAPES)}"'
