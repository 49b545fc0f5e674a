"""mcode in memory: a program of functions, each a graph of blocks of values in SSA form.

The operations are declared in ops.py, unchecked.py and primitives/.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Any, Final, NamedTuple

from toolchain.graph import Dominators
from toolchain.mcode import kinds, ops
from toolchain.mcode.constants import Constant, Shape, StaticArray, StaticFunction, StaticRecord, kind_of
from toolchain.mcode.effects import ANYTHING, Op
from toolchain.syntax.source import Source

LIBRARY_PREFIX: Final = "<pit>/"  # of the names of the library's files, which traces leave out
MOST_CAUGHT_PARAMETERS: Final = 4  # of a function that `catches`


class Site(NamedTuple):
    """A place in the source, for traces and reports."""

    file: str
    line: int
    column: int
    function: str
    detail: str = ""  # the expression at fault, such as "e.updte"
    inlined_at: Site | None = None
    function_line: int = 0  # tells functions of one name apart

    @property
    def is_library(self) -> bool:
        return self.file.startswith(LIBRARY_PREFIX)


class KindTest(NamedTuple):
    wanted: int
    possible: int = kinds.ANY | kinds.MARKER  # what the operand can be here, so that a lane picks the cheapest test


class Value:
    """One operation and its result."""

    __slots__ = ("args", "aux", "kinds", "op", "site")

    def __init__(self, op: Op, args: list[Value], aux: Any = None, site: Site | None = None) -> None:
        self.op = op
        self.args = args
        self.aux = aux  # the operation's row says what this is
        self.site = site
        # What the result may be. A phi or parameter holds a tagged value unless this is BITS.
        self.kinds = op.result | kinds.HEAP if op.result & kinds.OBJECT else op.result

    @property
    def effects(self) -> int:
        if isinstance(self.aux, Function) and self.op.effects == ANYTHING:
            return self.aux.effects
        return self.op.effects


def constant(literal: Constant) -> Value:
    value = Value(ops.CONSTANT, [], literal)
    value.kinds = kind_of(literal)
    return value


class Exit(Enum):
    JUMP = "jump"  # to succs[0]
    BRANCH = "branch"  # to succs[0] if `control` is true, and to succs[1] if it is false; the two differ
    RETURN = "return"  # gives `control`
    STOP = "stop"  # never reached: the last value disrupts


class Block:
    __slots__ = ("body", "cold", "control", "exit", "phis", "preds", "succs", "weight")

    def __init__(self) -> None:
        self.phis: list[Value] = []
        self.body: list[Value] = []
        self.exit = Exit.STOP
        self.control: Value | None = None
        self.preds: list[Block] = []
        self.succs: list[Block] = []
        self.cold = False  # a slow path or a failure
        self.weight = 1.0  # how often it is expected to run for each call of its function

    def jump(self, target: Block) -> None:
        self.exit, self.control, self.succs = Exit.JUMP, None, [target]
        target.preds.append(self)

    def branch(self, condition: Value, if_true: Block, if_false: Block) -> None:
        self.exit, self.control, self.succs = Exit.BRANCH, condition, [if_true, if_false]
        if_true.preds.append(self)
        if_false.preds.append(self)

    def give(self, result: Value) -> None:
        self.exit, self.control, self.succs = Exit.RETURN, result, []


class Function:
    """The parameters of a function that is ever a value are: callee, this, then `arity` arguments.

    A function that streamline makes for direct calls alone has whichever parameters it needs.
    """

    __slots__ = (
        "_dominators",
        "arity",
        "blocks",
        "catches",
        "effects",
        "has_go",
        "is_library",
        "name",
        "parameters",
        "site",
        "static",
        "weight",
    )

    def __init__(self, name: str, arity: int, site: Site) -> None:
        self.name = name  # for people: it need not be unique, and may hold any character
        self.arity = arity
        self.site = site
        self.parameters = [Value(ops.PARAMETER, []) for _ in range(2 + arity)]
        self.blocks = [Block()]  # the first is the entry, and has no predecessors; all are reachable
        self.has_go = False
        self.catches = False  # a call of it, which must be direct, gives Marker.DISRUPTED if it disrupts
        self.is_library = False  # from runtime/pit: streamline gives each call its own copy
        self.static = StaticFunction(self)  # its value, if it captures nothing and its identity is not at stake
        self.effects = ANYTHING
        self.weight = 1.0  # how often it is expected to be called in a run
        self._dominators: Dominators[Block] | None = None

    def dominators(self) -> Dominators[Block]:
        """Of the graph as it is now. Most passes leave that alone, and so share one."""
        if self._dominators is None or not self._dominators.is_current(self.blocks[0]):
            self._dominators = Dominators(self.blocks[0])
        return self._dominators

    def returns(self) -> bool:
        return any(block.exit is Exit.RETURN for block in self.blocks)

    def values(self) -> Iterator[Value]:
        values: list[Value] = []
        for block in self.blocks:
            values += block.phis
            values += block.body
        return iter(values)


class Global:
    """A variable of a file that its functions use. It is null until first stored."""

    __slots__ = ("is_reassigned", "kinds", "name", "owner")

    def __init__(self, name: str, owner: Function | None) -> None:
        self.name = name
        self.owner = owner  # the body of the file that declares it; None if it is never read before it is stored
        self.is_reassigned = False  # it has a store besides its declaration, which runs just once
        self.kinds = kinds.UNKNOWN


class ActorProgram:
    """A .ce file with its own copy of each module that it uses."""

    __slots__ = ("globals", "main", "name")

    def __init__(self, name: str, main: Function) -> None:
        self.name = name
        self.main = main  # it has no arguments and captures nothing
        self.globals: list[Global] = []


class NativeModule(NamedTuple):
    """A .c file used as a module."""

    path: Path
    op: Op  # calls its initialiser, and gives its value


class Remark(NamedTuple):
    """Why streamline left something generic, and how often it is expected to run."""

    site: Site
    reason: str
    runs: float


ON_FRACTIONS: Final = "arithmetic may be on fractions, which cost more than whole numbers"  # the commonest reason


class Program:
    __slots__ = (
        "actors",
        "functions",
        "key_lists",
        "layouts",
        "native_modules",
        "numbers",
        "numeral_forms",
        "remarks",
        "sources",
    )

    def __init__(self, numbers: str) -> None:
        self.numbers = numbers  # the number model
        self.actors: list[ActorProgram] = []  # the root's first; `$start` names one by its index
        self.functions: list[Function] = []
        self.key_lists: dict[Shape, StaticArray] = {}  # for unchecked.KEY_LIST
        self.layouts: dict[StaticRecord, Shape] = {}  # of those that have more slots than fields, or another order
        self.native_modules: list[NativeModule] = []
        self.numeral_forms: list[tuple[str, ...]] = []  # its own: see layout/numerals.py
        self.remarks: list[Remark] = []
        self.sources: dict[str, Source] = {}  # by the name that sites give
