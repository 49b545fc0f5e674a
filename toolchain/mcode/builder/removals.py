"""Recognise `array(array(list, 0, i), array(list, i + 1))`, which is how a program takes elements out of an array."""

from typing import Final, NamedTuple

from toolchain.syntax import tree
from toolchain.syntax.tree import Node

_LONGEST: Final = 300  # characters, which bounds the recursion
_ARITHMETIC: Final = ("+", "-", "*")


class Removal(NamedTuple):
    source: Node
    start: Node
    end: Node
    how_many: Node


def match_removal(call: tree.Call) -> Removal | None:
    match [_operands(each) for each in _operands(call)]:
        case [[source, tree.Number(exact=0), start], [again, tree.Binary(operator="+") as end]]:
            is_count = (
                isinstance(end.right, tree.Number)
                and isinstance(end.right.exact, int)
                and 0 < end.right.exact < 1 << 16
            )
            if is_count and call.end - call.start <= _LONGEST and _agree(source, again) and _agree(start, end.left):
                return Removal(source, start, end, end.right)
    return None


def _operands(node: Node) -> list[Node]:
    return node.arguments if isinstance(node, tree.Call) and tree.intrinsic_name(node.callee) == "array" else []


def _agree(first: Node | None, second: Node | None) -> bool:
    """Whether they change nothing, and so give the same value."""
    if isinstance(first, tree.Name) and isinstance(second, tree.Name):
        return first.text == second.text
    if isinstance(first, tree.Number) and isinstance(second, tree.Number):
        return first.exact == second.exact
    if isinstance(first, tree.Field) and isinstance(second, tree.Field):
        return first.key == second.key and _agree(first.receiver, second.receiver)
    if isinstance(first, tree.Index) and isinstance(second, tree.Index):
        return _agree(first.key, second.key) and _agree(first.receiver, second.receiver)
    if isinstance(first, tree.Binary) and isinstance(second, tree.Binary) and first.operator in _ARITHMETIC:
        return (
            first.operator == second.operator and _agree(first.left, second.left) and _agree(first.right, second.right)
        )
    return False
