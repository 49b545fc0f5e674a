"""Make a function's nodes. An operand is the value as narrowed by every test that dominates the use.

So a fact belongs to a value at a point, and the function itself is left as it is.
"""

from collections.abc import Iterable
from typing import Final

from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Block, Exit, Function, Value, constant
from toolchain.streamline.analysis import control, narrowing
from toolchain.streamline.analysis.narrowing import Narrowing
from toolchain.streamline.analysis.nodes import Node, given, next_rank
from toolchain.streamline.analysis.rules import RULES, primitive_result
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.stretches import Stretches
from toolchain.streamline.edit import count_uses
from toolchain.streamline.nulls import INDEXED_READS

_INDEXED: Final = frozenset((*INDEXED_READS, ops.SET_INDEX))
_NO_CONTROL: Final = constant(None)
_MOST_JOINED: Final = 40  # narrowings on one way into a join


def build_graph(solver: Solver, function: Function) -> None:
    _GraphBuilder(solver, function).build()


class _GraphBuilder:
    def __init__(self, solver: Solver, function: Function) -> None:
        self.solver = solver
        self.function = function
        self.nodes = solver.nodes
        self.narrowest: dict[Value, Node] = {}
        self.undo: list[tuple[Value, Node]] = []
        self.undo_at_end: dict[Block, int] = {}
        self.arrivals: dict[Block, list[dict[Value, Node]]] = {}  # at a join, what each way in has narrowed
        self.dominators = solver.dominators[function] = function.dominators()
        self.uses_left = count_uses(function)  # a value with none is not worth narrowing
        self.has_indexes = False
        self.calls = solver.calls_in[function] = []

    def build(self) -> None:
        for parameter in self.function.parameters:
            self.nodes[parameter] = Node(given, parameter, [])
        positions: dict[Block, dict[Block, int]] = {}
        for block in self.function.blocks:
            if block.phis:
                positions[block] = {pred: index for index, pred in enumerate(block.preds)}
                back_edges = [self.dominators.dominates(block, pred) for pred in block.preds]
                for phi in block.phis:
                    node = self.nodes[phi] = Node(control.merge, phi, [], control.Merge(block, back_edges))
                    node.args, node.needs = [node] * len(phi.args), []
        scopes: list[tuple[Block, int]] = []
        for block in self.dominators.preorder():
            while scopes and scopes[-1][0] is not self.dominators.parent[block]:
                self._leave(scopes.pop()[1])
            scopes.append((block, len(self.undo)))
            if len(block.preds) == 1:
                self._narrow_along(block.preds[0], block)
            else:
                self._narrow_at_join(block)
            self._add_block(block)
            self.undo_at_end[block] = len(self.undo)
            for successor in block.succs:
                if len(successor.preds) > 1 or successor.phis:
                    self._arrive(block, successor, positions[successor][block] if successor.phis else 0)
        if self.has_indexes:
            self.solver.stretches[self.function] = Stretches(self.dominators)

    def _add_block(self, block: Block) -> None:
        nodes, function = self.nodes, self.function
        made = [nodes[phi] for phi in block.phis] if block.phis else []
        for node in made:
            node.rank = next_rank()
        for value in block.body:
            operands: list[Node] = []
            node = nodes[value] = Node(RULES.get(value.op, primitive_result), value, operands, function)
            made.append(node)
            for arg in value.args:
                operands.append(self._use(arg, node))
            if value.op in narrowing.CHECKS_OPERANDS:
                self._narrow(narrowing.from_success(value))
            if value.op.effects & CALLS:
                self.calls.append(value)
            elif value.op in _INDEXED:
                self.has_indexes = True
        node = Node(control.leave, block.control or _NO_CONTROL, [], (function, block))
        if block.control:
            node.args.append(self._use(block.control, node))
        made.append(node)
        self.solver.block_nodes[block] = made

    def _arrive(self, source: Block, target: Block, position: int) -> None:
        mark = len(self.undo)
        self._narrow_along(source, target)
        for phi in target.phis:
            node = self.nodes[phi]
            node.args[position] = self._use(phi.args[position], node)
        # A row of joins makes a chain of nodes that every change must run down, and cold code gains little by it.
        if not target.cold and not self.dominators.dominates(target, source):
            recent = self.undo[max(self.undo_at_end[self.dominators.parent[target]], len(self.undo) - _MOST_JOINED) :]
            self.arrivals.setdefault(target, []).append({subject: self.narrowest[subject] for subject, _ in recent})
        self._leave(mark)

    def _narrow_at_join(self, block: Block) -> None:
        """What every path here has found out about a value still holds."""
        arrivals = self.arrivals.pop(block, [])
        if not arrivals or not all(arrivals):
            return
        forward = sum(not self.dominators.dominates(block, pred) for pred in block.preds)
        for subject in arrivals[0] if len(arrivals) == forward else ():
            if self.uses_left[subject] and all(subject in arrival for arrival in arrivals):
                wider = self._current(subject)
                args = [wider, *(arrival[subject] for arrival in arrivals)]
                node = Node(narrowing.narrowed, subject, args, Narrowing(subject, narrowing.by_every_path))
                node.needs = args[:1]
                self.undo.append((subject, wider))
                self.narrowest[subject] = node

    def _narrow_along(self, source: Block, target: Block) -> None:
        if source.exit is Exit.BRANCH and source.control:
            self._narrow(narrowing.from_test(source.control, target is source.succs[0]))

    def _narrow(self, narrowings: Iterable[Narrowing]) -> None:
        for each in narrowings:
            if each.subject.op is ops.CONSTANT or not self.uses_left[each.subject]:
                continue
            wider = self._current(each.subject)
            if each.narrow is narrowing.of_kinds and wider.rule is narrowing.narrowed and _is_same(wider.aux, each):
                continue
            args = [wider, self._current(each.other)] if each.other else [wider]
            if each.unless_null:
                args.append(self._current(each.unless_null))
            self.undo.append((each.subject, wider))
            self.narrowest[each.subject] = Node(narrowing.narrowed, each.subject, args, each)

    def _leave(self, mark: int) -> None:
        while len(self.undo) > mark:
            subject, wider = self.undo.pop()
            self.narrowest[subject] = wider

    def _current(self, value: Value) -> Node:
        return self.narrowest.get(value) or self.nodes.get(value) or self.solver.constant_node(value)

    def _use(self, value: Value, user: Node) -> Node:
        """Most narrowings are never used, so one joins the graph only now."""
        if value.op is ops.CONSTANT:  # whose fact never grows
            return self.nodes.get(value) or self.solver.constant_node(value)
        self.uses_left[value] -= 1
        node = self.narrowest.get(value) or self.nodes[value]
        node.users[user] = None
        if node.rule is narrowing.narrowed and not node.idle:
            pending = [node]
            while pending:
                link = pending.pop()
                if link.rule is narrowing.narrowed and not link.idle:
                    link.idle = True
                    self.solver.narrowings.append(link)
                    for arg in link.args:
                        arg.users[link] = None
                    pending += link.args
        return node


def _is_same(earlier: Narrowing, later: Narrowing) -> bool:
    return earlier.narrow is later.narrow and earlier.detail == later.detail and earlier.key == later.key
