"""The row that declares an operation: its operands, its result, its effects and the C function that does it."""

from typing import Final

from toolchain.mcode import kinds

ALLOCATES: Final = 1 << 0  # it may collect, and so move objects
DISRUPTS: Final = 1 << 1
READS: Final = 1 << 2  # its result depends on state that can change
WRITES: Final = 1 << 3  # it changes something, so it stays even if its result is unused
INSPECTS: Final = 1 << 4  # it reads the keys and contents of the arrays and records it is given, to any depth
KEEPS: Final = 1 << 5  # it may change, keep, give back or later call what it is given, or anything inside that
CALLS: Final = 1 << 6  # it runs Pit code before it returns

ANYTHING: Final = ALLOCATES | DISRUPTS | READS | WRITES | INSPECTS | KEEPS | CALLS


class Op:
    __slots__ = ("arity", "c_name", "effects", "high", "low", "name", "operand_kinds", "result")

    def __init__(
        self,
        name: str,
        operand_kinds: tuple[int, ...] | None,
        result: int,
        effects: int = 0,
        c_name: str | None = None,
        low: int = kinds.INT_MIN,
        high: int = kinds.INT_MAX,
    ) -> None:
        self.name = name
        self.operand_kinds = operand_kinds  # None when their number varies
        self.arity = None if operand_kinds is None else len(operand_kinds)
        self.result = result  # kinds; 0 when there is no result
        self.effects = effects
        self.c_name = c_name
        self.low = low  # the range of an integer result
        self.high = high

    def __repr__(self) -> str:
        return self.name


PRIMITIVES: Final[dict[str, Op]] = {}


def primitive(
    name: str,
    operand_kinds: tuple[int, ...],
    result: int,
    effects: int = 0,
    low: int = kinds.INT_MIN,
    high: int = kinds.INT_MAX,
) -> Op:
    """Declare the C function `pit_NAME`, which the library calls as `$$NAME(...)`.

    Each operand and the result is a Value, or a uint32_t where its kinds are BITS; a result of 0 is void. The function
    takes any value at all, unless its row says that it trusts them: `operand_kinds` says what an operand must have been
    if the function returned. An array or record that it gives is new, unless it KEEPS.
    """
    PRIMITIVES[name] = Op(name, operand_kinds, result, effects, f"pit_{name}", low, high)
    return PRIMITIVES[name]
