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
    seen = {entry}
    stack = [(entry, reversed(entry.succs))]
    while stack:
        block, successors = stack[-1]
        for successor in successors:
            if successor not in seen:
                seen.add(successor)
                stack.append((successor, reversed(successor.succs)))
                break
        else:
            order.append(block)
            stack.pop()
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
    """The entries that all of them have, with the very same value, in the order of the first."""
    first, *others = ways or [{}]
    known = first.copy()
    for other in others:
        known = {key: item for key, item in known.items() if other.get(key) is item}
    return known


class Dominators(Generic[N]):
    """The dominator tree, by the iteration of Cooper, Harvey and Kennedy."""

    def __init__(self, entry: N) -> None:
        self.order = reverse_postorder(entry)
        self.position = {block: index for index, block in enumerate(self.order)}
        parents = self._find_parents()
        self.parent = {block: self.order[parents[index]] for index, block in enumerate(self.order) if index}
        self.children: dict[N, list[N]] = {block: [] for block in self.order}
        for block, parent in self.parent.items():
            self.children[parent].append(block)
        # Number the tree in preorder: a block dominates exactly the next `size` numbers.
        self._size = dict.fromkeys(self.order, 1)
        for block in reversed(self.order[1:]):
            self._size[self.parent[block]] += self._size[block]
        self._number = {entry: 0}
        for block in self.order:
            number = self._number[block] + 1
            for child in self.children[block]:
                self._number[child] = number
                number += self._size[child]

    def _find_parents(self) -> list[int]:
        position = self.position
        preds = [[position[pred] for pred in block.preds if pred in position] for block in self.order]
        for several in preds:
            several.sort(reverse=True)
        parents = [0] + [-1] * (len(preds) - 1)
        changed = True
        while changed:
            changed = False
            for index in range(1, len(preds)):
                common = -1
                for other in preds[index]:
                    if parents[other] < 0:
                        continue
                    while common >= 0 and other != common:
                        if other > common:
                            other = parents[other]
                        else:
                            common = parents[common]
                    common = other
                if parents[index] != common:
                    parents[index] = common
                    changed = True
        return parents

    def dominates(self, above: N, below: N) -> bool:
        return 0 <= self._number[below] - self._number[above] < self._size[above]

    def preorder(self) -> list[N]:
        """Each block directly followed by all that it dominates."""
        return sorted(self.order, key=self._number.__getitem__)


class Loop(Generic[N]):
    def __init__(self, header: N) -> None:
        self.header = header
        self.parent: Loop[N] | None = None
        self.depth = 1
        self.blocks: dict[N, None] = {}  # an ordered set, inner loops' blocks included


def find_loops(dominators: Dominators[N]) -> dict[N, Loop[N]]:
    """The innermost natural loop of each block that is in one."""
    innermost: dict[N, Loop[N]] = {}
    position = dominators.position
    for header in dominators.order:  # outer headers come first, so inner loops overwrite them
        pending = [pred for pred in header.preds if pred in position and dominators.dominates(header, pred)]
        if not pending:
            continue
        members = {header}
        while pending:
            block = pending.pop()
            if block not in members and block in position:
                members.add(block)
                pending.extend(block.preds)
        loop = Loop(header)
        loop.parent = innermost.get(header)
        loop.depth = loop.parent.depth + 1 if loop.parent else 1
        loop.blocks = dict.fromkeys(sorted(members, key=position.__getitem__))
        for block in loop.blocks:
            innermost[block] = loop
    return innermost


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
