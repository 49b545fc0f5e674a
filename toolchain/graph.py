"""Order, dominators and loops of a control-flow graph, for mcode and QBE IL alike, and the order of a call graph.

Nothing here recurses.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, Protocol, Self, TypeVar


class Node(Protocol):
    @property
    def preds(self) -> Sequence[Self]: ...

    @property
    def succs(self) -> Sequence[Self]: ...


N = TypeVar("N", bound=Node)
Caller = TypeVar("Caller")
Item = TypeVar("Item")
Key = TypeVar("Key")


def reverse_postorder(entry: N) -> list[N]:
    """The reachable blocks, each after its predecessors except along a back edge. First successors come first."""
    order = []
    seen = set()
    pending: list[N | None] = [entry]  # None ends the last block of the path
    path: list[N] = []
    while pending:
        block = pending.pop()
        if block is None:
            order.append(path.pop())
        elif block not in seen:
            seen.add(block)
            path.append(block)
            pending.append(None)
            pending += block.succs
    order.reverse()
    return order


def reached_from(starts: Iterable[Item], neighbours: Callable[[Item], Iterable[Item]]) -> set[Item]:
    """All that lie one step away or more. So a start is among them only if there is a way back to it."""
    reached: set[Item] = set()
    pending = list(starts)
    while pending:
        for item in neighbours(pending.pop()):
            if item not in reached:
                reached.add(item)
                pending.append(item)
    return reached


def known_on_every_way(ways: Sequence[dict[Key, Item]]) -> dict[Key, Item]:
    """The entries that all of them have, with the same value, in the order of the first."""
    first, *others = ways or [{}]
    known = first.copy()
    for other in others:
        known = {key: item for key, item in known.items() if other.get(key) == item}
    return known


class Dominators(Generic[N]):
    """The dominator tree, by the iteration of Cooper, Harvey and Kennedy. Passes share one, so none may change it."""

    def __init__(self, entry: N) -> None:
        self.order = order = reverse_postorder(entry)
        self.position = position = {block: index for index, block in enumerate(order)}
        self._succs = [block.succs[:] for block in order]
        # From here on, a block is its position.
        self._preds: list[list[int]] = [[] for _ in order]  # in ascending order
        for index, succs in enumerate(self._succs):
            for succ in succs:
                self._preds[position[succ]].append(index)
        self._heads = [index for index, preds in enumerate(self._preds) if preds and preds[-1] >= index]
        parents = self._find_parents()
        self.parent = {order[index]: order[parents[index]] for index in range(1, len(order))}
        # Number the tree in preorder: a block dominates exactly the next `size` numbers.
        sizes = [1] * len(order)
        for index in range(len(order) - 1, 0, -1):
            sizes[parents[index]] += sizes[index]
        numbers, taken = [0] * len(order), [1] * len(order)
        for index in range(1, len(order)):
            parent = parents[index]
            numbers[index] = numbers[parent] + taken[parent]
            taken[parent] += sizes[index]
        self._size = dict(zip(order, sizes, strict=True))
        self._number = dict(zip(order, numbers, strict=True))
        self._loops: dict[N, Loop[N]] | None = None

    def _find_parents(self) -> list[int]:
        parents = [0] + [-1] * (len(self.order) - 1)

        def above_all(preds: list[int]) -> int:
            common = -1
            for other in reversed(preds):
                if parents[other] >= 0:
                    while common >= 0 and other != common:
                        if other > common:
                            other = parents[other]
                        else:
                            common = parents[common]
                    common = other
            return common

        while True:
            for index, preds in enumerate(self._preds[1:], 1):
                parents[index] = preds[0] if len(preds) == 1 else above_all(preds)
            # Only the target of a back edge can have been settled too soon.
            if all(above_all(self._preds[head]) == parents[head] for head in self._heads if head):
                return parents

    def is_current(self, entry: N) -> bool:
        """Whether the graph is still the one that this was made from."""
        return self.order[0] is entry and [block.succs for block in self.order] == self._succs

    def dominates(self, above: N, below: N) -> bool:
        return 0 <= self._number[below] - self._number[above] < self._size[above]

    def preorder(self) -> list[N]:
        """Each block directly followed by all that it dominates."""
        return sorted(self.order, key=self._number.__getitem__)

    def loops(self) -> dict[N, Loop[N]]:
        """The innermost natural loop of each block that is in one."""
        if self._loops is None:
            self._loops = {}
            for head in self._heads:  # outer ones come first, so inner loops overwrite them
                self._add_loop(head, self._loops)
        return self._loops

    def _add_loop(self, head: int, innermost: dict[N, Loop[N]]) -> None:
        order, header = self.order, self.order[head]
        pending = [pred for pred in self._preds[head] if pred >= head and self.dominates(header, order[pred])]
        if not pending:
            return
        members = {head}
        for index in pending:
            if index not in members:
                members.add(index)
                pending += self._preds[index]
        loop = Loop(header)
        loop.parent = innermost.get(header)
        loop.depth = loop.parent.depth + 1 if loop.parent else 1
        loop.blocks = {order[index]: None for index in sorted(members)}
        innermost |= dict.fromkeys(loop.blocks, loop)


class Loop(Generic[N]):
    def __init__(self, header: N) -> None:
        self.header = header
        self.parent: Loop[N] | None = None
        self.depth = 1
        self.blocks: dict[N, None] = {}  # an ordered set, inner loops' blocks included


def callers_first(callees: dict[Caller, list[Caller]]) -> list[Caller]:
    """Each function after all that call it, recursion aside."""
    order = []
    seen = set()
    stack: list[Iterator[Caller]] = [iter(callees)]
    path: list[Caller] = []
    while stack:
        for callee in stack[-1]:
            if callee not in seen:
                seen.add(callee)
                path.append(callee)
                stack.append(iter(callees[callee]))
                break
        else:
            stack.pop()
            if path:
                order.append(path.pop())
    return order[::-1]
