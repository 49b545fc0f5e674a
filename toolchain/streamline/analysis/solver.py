"""The worklist that grows facts until nothing changes, and the heap as inference sees it.

It is optimistic: everything starts as unreachable and every fact as nothing. Facts only ever grow, and ranges are
widened after a few steps, so the work is bounded by count. The earliest node that waits goes first, so a loop settles
before what follows it is looked at again.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from typing import Final

from toolchain.graph import Dominators
from toolchain.mcode import kinds as k
from toolchain.mcode.ir import Block, Function, Global, Program, Value, constant
from toolchain.numbers import model_named
from toolchain.streamline.analysis import origins as marks
from toolchain.streamline.analysis.copies import LibraryCopies
from toolchain.streamline.analysis.facts import (
    ANYTHING,
    MAX_LENGTH,
    NOTHING,
    NULL,
    Fact,
    integers,
    join,
    widen,
)
from toolchain.streamline.analysis.nodes import Node, Place, given
from toolchain.streamline.analysis.origins import Origin, Origins
from toolchain.streamline.analysis.stretches import Stretches

_WIDE: Final = 64  # operands
_POPULAR: Final = 16  # users of a place
PATIENCE: Final = 4  # how often a range may grow before it is widened
_MOST_GUESSES: Final = 12


class Solver:
    def __init__(
        self,
        program: Program,
        build_graph: Callable[["Solver", Function], None],
        guess: Callable[[Fact, Fact, list[Node]], Fact | None],
    ) -> None:
        self.program = program
        self.model = model_named(program.numbers)
        self.origins = Origins()
        self.nodes: dict[Value, Node] = {}
        self.block_nodes: dict[Block, list[Node]] = {}  # its phis, its body, then its exit
        self.narrowings: list[Node] = []  # those that are used
        self.dominators: dict[Function, Dominators[Block]] = {}
        self.stretches: dict[Function, Stretches] = {}
        self.library_copies = LibraryCopies()
        self.live_blocks: set[Block] = set()
        self.live_edges: set[tuple[Block, Block]] = set()
        self.results: dict[Function, Place] = {}  # of each function that can run
        self.callees: dict[Value, dict[Function, None]] = {}
        self.calls_in: dict[Function, list[Value]] = {}  # as each was when it was reached
        self.escaped_functions: dict[Function, None] = {}
        self.globals: dict[Global, Place] = {}
        self.constant_globals: set[Global] = set()  # those with a single store
        self.late_globals: set[Global] = set()  # their facts may not hold before the tests that guard a load
        self.field_stores: dict[tuple[object, ...], Fact] = {}  # already made, by origins and key
        self.tag_indexes: dict[str, Node] = {}  # by key
        self._build_graph = build_graph
        self._guess = guess
        self._queue: list[tuple[int, Node]] = []  # a heap
        # These wait for the rest, or each operand, origin or store would cost a pass over all.
        self._put_off: dict[Node, None] = {}
        self._to_mark: list[tuple[int, int]] = []
        self._current: Node | None = None
        self._reached_otherwise: int | None = None
        self._shared_reads: dict[str | None, dict[int, Node]] = {}  # by key, then by origins

    def solve(self) -> None:
        queue = self._queue
        while queue or self._to_mark or self._put_off:
            while self._to_mark:
                self._spread(*self._to_mark.pop())
            due, self._put_off = self._put_off, {}
            for node in due:
                heappush(queue, (node.rank, node))
            while queue:
                node = self._current = heappop(queue)[1]
                args = node.args
                if args and (len(args) > _WIDE or args[0].fact.is_crowded):
                    if node not in due:
                        self._put_off[node] = None
                        continue
                    del due[node]
                node.idle = True
                for arg in node.needs:
                    if not arg.fact.kinds:
                        break
                else:
                    fact = node.rule(self, node)
                    if fact is not node.fact and (fact := join(node.fact, fact)) is not node.fact:
                        node.fact = fact
                        for user in node.users:  # `wake`, in line
                            if user.idle:
                                user.idle = False
                                heappush(queue, (user.rank, user))
        self._current = None

    def release(self) -> None:
        """Cut the graph's cycles, so that Python frees it at once. A build runs with no collector of cycles."""
        places = [*self.globals.values(), *self.results.values(), *self.nodes.values(), *self.narrowings]
        for origin in self.origins.all:
            places += origin.places()
        for place in places:
            place.users.clear()
        for node in self.nodes.values():
            node.args.clear()

    def _grow(self, place: Place, fact: Fact) -> None:
        fact = join(place.fact, fact)
        if fact is not place.fact:
            place.fact = fact
            self.wake(place)

    def wake(self, place: Place) -> None:
        is_popular = len(place.users) > _POPULAR
        for user in place.users:
            if user.idle:
                user.idle = False
                if is_popular:
                    self._put_off[user] = None
                else:
                    heappush(self._queue, (user.rank, user))

    def read(self, place: Place) -> Fact:
        if self._current:
            place.users[self._current] = None
        return place.fact

    @contextmanager
    def reading_for(self, node: Node) -> Iterator[None]:
        """For a node that several share, and that works out its first answer for whichever asks."""
        reader, self._current = self._current, node
        yield
        self._current = reader

    def marks_of(self, origin: Origin) -> int:
        self.read(origin.watch)
        return origin.marks

    def store(self, place: Place, fact: Fact) -> None:
        old = place.fact
        new = join(old, fact)
        if new is old:
            return
        if old.low <= old.high and (new.low < old.low or new.high > old.high):
            place.growths += 1
            new = self.widened(place, old, new, self._current.args if self._current else [], is_counter=False)
        place.fact = new
        self.wake(place)
        if owner := place.owner:
            passed_on = marks.DEEP_MARKS | marks.KEYED if place is owner.prototype else marks.DEEP_MARKS
            self.mark(fact, owner.marks & passed_on)

    def widened(self, place: Place, old: Fact, new: Fact, sources: list[Node], is_counter: bool) -> Fact:
        """A counter would creep up one step at a time, and use up the patience of all that it flows into."""
        may_guess = (is_counter or place.growths > 1) and place.growths < _MOST_GUESSES
        if may_guess and (guess := self._guess(old, new, sources)):
            return guess
        return widen(old, new, at_once=is_counter) if is_counter or place.growths > PATIENCE else new

    def store_field(self, origin: Origin, key: str | None, fact: Fact) -> None:
        self.store(origin.contents if key is None else origin.field(key), fact)
        self._grow(origin.all_fields, (origin.contents if key is None else origin.field(key)).fact)

    def note_written(self, origin: Origin, key: str) -> None:
        if key not in origin.written:
            origin.written[key] = None
            self.wake(origin.watch)

    def note_deleted(self, origin: Origin, key: str) -> None:
        if key not in origin.deleted:
            origin.deleted[key] = None
            self.wake(origin.watch)

    def escape(self, fact: Fact) -> None:
        self.mark(fact, marks.ESCAPED)

    def mark(self, fact: Fact, new_marks: int) -> None:
        if new_marks and fact.origins:
            self._to_mark.append((fact.origins, new_marks))

    def _spread(self, origins: int, new_marks: int) -> None:
        self._current = None
        if new_marks & marks.ESCAPED:
            new_marks = marks.ALL_MARKS
        for origin in self.origins.listed(origins):
            added = new_marks & ~origin.marks
            if not added or origin.kind == k.TEXT:
                continue
            origin.marks |= added
            self.wake(origin.watch)
            if origin.kind & (k.ARRAY | k.RECORD):
                if added & marks.DEEP_MARKS and origin.held():
                    self._to_mark.append((origin.held(), added & marks.DEEP_MARKS))
                self.mark(origin.prototype.fact, added & marks.KEYED)
                if origin.in_heap:
                    self._allow_for(origin, added)
            elif origin.function and added & marks.ESCAPED:
                self.escaped_functions[origin.function] = None
                result = self.enter(origin.function, [origin.fact] + [ANYTHING] * (1 + origin.function.arity))
                result.owner = origin  # so that what it returns escapes too
                self.escape(result.fact)

    def _allow_for(self, origin: Origin, added: int) -> None:
        if added & marks.ESCAPED:
            self.store_field(origin, None, ANYTHING)
        if added & marks.GROWS:
            self._grow(origin.length, integers(MAX_LENGTH, MAX_LENGTH))
        if added & marks.SHRINKS:
            self._grow(origin.length, integers(0, 0))

    def constant_node(self, value: Value) -> Node:
        node = self.nodes[value] = Node(given, value, [])
        node.fact = self.origins.of_constant(value.aux)
        return node

    def origins_of(self, value: Value) -> int:
        """All of them, for a value that a later pass made, that the runtime may hold, or that may be inherited from."""
        origins = self.nodes[value].fact.origins if value in self.nodes else -1
        if self._reached_otherwise is None:
            escaped = sum(each.bit for each in self.origins.all if each.marks & marks.ESCAPED)
            self._reached_otherwise = self.origins.prototypes() | escaped
        return -1 if origins & self._reached_otherwise else origins

    def global_place(self, variable: Global) -> Place:
        if variable not in self.globals:
            self.globals[variable] = Place()
        return self.globals[variable]

    def enter(self, function: Function, arguments: list[Fact]) -> Place:
        """Note a call, and give the place of its result."""
        if function not in self.results:
            self.results[function] = Place()
            self._build_graph(self, function)
            self.reach(function.blocks[0])
        for parameter, argument in zip(function.parameters, arguments, strict=True):
            if argument is not (node := self.nodes[parameter]).fact:
                self.store(node, argument)
        return self.results[function]

    def reach(self, block: Block) -> None:
        self.live_blocks.add(block)
        for node in self.block_nodes[block]:
            heappush(self._queue, (node.rank, node))

    def follow(self, source: Block, target: Block) -> None:
        if (source, target) in self.live_edges:
            return
        self.live_edges.add((source, target))
        if target not in self.live_blocks:
            self.reach(target)
            return
        for node in self.block_nodes[target][: len(target.phis)]:
            if node.idle:
                node.idle = False
                heappush(self._queue, (node.rank, node))

    def look_up_all(self, records: Fact, key: str | None) -> Fact:
        """What reading a field of any of some records gives. Where they are many, all such reads share one node."""
        if not records.is_crowded:
            return self.look_up_each(self.origins.among(records, k.RECORD), key)
        origins = records.origins & self.origins.of_kind[k.RECORD]
        shared = self._shared_reads.setdefault(key, {})
        if origins not in shared:
            latest = next(reversed(shared), 0)
            covered = 0 if latest & ~origins else latest  # sets mostly grow, so a new node need only add to the last
            node = Node(_shared_read, constant(key), [records_of(origins & ~covered)], shared.get(covered))
            with self.reading_for(node):
                node.fact, node.idle = _shared_read(self, node), True
            shared[origins] = node
        return self.read(shared[origins])

    def look_up_each(self, origins: list[Origin], key: str | None) -> Fact:
        found = NOTHING
        for origin in origins:
            found = join(found, self.look_up(origin, key))
        return found

    def look_up(self, origin: Origin, key: str | None) -> Fact:
        """What reading a field gives, through prototypes. A key of None is any key."""
        found = NOTHING
        seen = origin.bit
        chain = [origin]
        for link in chain:
            if key is None:
                found = join(found, self.read(link.all_fields))
            else:
                self.read(link.watch)  # which also tells when it gains the key
                found = join(found, self.read(link.contents))
                if key in link.fields:
                    found = join(found, self.read(link.fields[key]))
                if link.always_has(key):
                    continue
            prototype = self.read(link.prototype)
            if prototype.kinds & k.NULL:
                found = join(found, NULL)
            if prototype.origins:
                chain += self.origins.listed(prototype.origins & ~seen)
                seen |= prototype.origins
        return found


def _shared_read(solver: Solver, node: Node) -> Fact:
    more = solver.origins.listed(node.args[0].fact.origins)
    return join(solver.read(node.aux) if node.aux else NOTHING, solver.look_up_each(more, node.value.aux))


def records_of(origins: int) -> Node:
    """An operand for a node that looks at these, so that the solver puts it off if they are many."""
    node = Node(given, constant(None), [])
    node.fact = Fact(k.RECORD, origins=origins)
    return node
