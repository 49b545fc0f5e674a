"""Run a loop that reads a new array inside the loop that fills it. An array that is then only counted is never made.

So `reduce(array(filter(...)))` is one loop.  Needs: the facts that folding used, weights.  Keeps: SSA.
"""

from collections.abc import Callable, Container
from typing import Final, NamedTuple

from toolchain.graph import Loop, reached_from
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, DISRUPTS, INSPECTS, KEEPS, READS, WRITES
from toolchain.mcode.ir import Block, Exit, Function, Value, constant
from toolchain.streamline.demands import PRIVATE_WRITES
from toolchain.streamline.edit import (
    block_like,
    find_uses,
    homes_in,
    identity,
    move_exit,
    new_phi,
    operations_in,
    split_edge,
    substitute,
)
from toolchain.streamline.forwarding import NAMED_READS, may_change
from toolchain.streamline.loops.copies import entry_of
from toolchain.streamline.loops.counted import counter_of, is_library_step
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.ssa import repair
from toolchain.streamline.tidy import tidy

_HOT: Final = 100.0  # runs of the store that fills the array
_MOST_STEPS: Final = 40  # for one pipeline
_MOST_BETWEEN: Final = 80  # blocks
_LARGEST: Final = 160  # operations in both loops together
_FILLS: Final = (ops.PUSH, ops.INIT_ELEMENT)


class _Source(NamedTuple):
    """A new array that one store fills from first to last, and that nothing else sees until it is full."""

    array: Value
    store: Value
    loop: Loop[Block]


def fuse_loops(
    function: Function, origins_of: Callable[[Value], int], is_under_handler: bool, harmless: Container[Value] = ()
) -> bool:
    steps = 0
    while steps < _MOST_STEPS and any(_fills_often(function, block) for block in function.blocks):
        if not _Fuser(function, origins_of, is_under_handler, harmless).step():
            break
        tidy(function, {value for value in function.values() if value in harmless or is_library_step(value)})
        steps += 1
    return steps > 0


def _is_new(array: Value) -> bool:
    return array.op in (ops.ARRAY_FOR_RANGE, ops.BLANK_ARRAY) or (array.op is ops.NEW_ARRAY and not array.args)


def _fills_often(function: Function, block: Block) -> bool:
    is_hot = not block.cold and function.weight * block.weight >= _HOT
    return is_hot and any(value.op in _FILLS and _is_new(value.args[0]) for value in block.body)


class _Fuser:
    def __init__(
        self, function: Function, origins_of: Callable[[Value], int], is_under_handler: bool, harmless: Container[Value]
    ) -> None:
        self.function = function
        self.harmless = harmless
        self.origins_of = origins_of
        self.unseen = frozenset() if is_under_handler else PRIVATE_WRITES
        self.dominators = function.dominators()
        self.loops = self.dominators.loops()
        self.homes = homes_in(function)
        self.users = find_uses(function)
        self.changed: set[Block] = set()
        self.sources = {array: source for array in self.homes if _is_new(array) and (source := self._source(array))}

    def step(self) -> bool:
        """Make one change to each pipeline. What was found out about the function still holds away from them."""
        for source in self.sources.values():
            places = {*source.loop.blocks, *(home for home, _ in self.users[source.array])}
            others = [user for _, user in self.users[source.array] if user is not source.store]
            if not self.changed.isdisjoint(places):
                self.changed |= places  # so the stages after it wait too
            elif all(user and user.op is ops.LENGTH for user in others):
                self._count_instead(source)
                self.changed |= places
            elif any(self._fuse(source, read) for read in others if read and read.op is ops.GET_INDEX):
                self.changed |= places
        return bool(self.changed)

    def _source(self, array: Value) -> _Source | None:
        stores = [(block, user) for block, user in self.users[array] if user and user.op in _FILLS]
        if len(stores) != 1 or array in stores[0][1].args[1:]:
            return None
        block, store = stores[0]
        outer, loop = self.loops.get(self.homes[array]), self.loops.get(block)
        while loop and loop.parent is not outer:
            loop = loop.parent
        if not loop or not _fills_often(self.function, block) or not counter_of(loop):
            return None
        end = loop.header.succs[1]
        if len(end.preds) > 1 or (store.op is ops.INIT_ELEMENT) != (array.op is ops.BLANK_ARRAY):
            return None
        if store.op is ops.INIT_ELEMENT and store.args[1] is not counter_of(loop):
            return None
        is_hidden = all(user is store or self.dominators.dominates(end, home) for home, user in self.users[array])
        return _Source(array, store, loop) if is_hidden else None

    def _reader(self, source: _Source, read: Value) -> Loop[Block] | None:
        """The loop of the read, if it visits each element in turn."""
        array, index = read.args
        loop = self.loops.get(self.homes[index]) if index.op is ops.PHI and index in self.homes else None
        if not loop or loop.parent is not source.loop.parent or loop.header in self.changed:
            return None
        if array is not source.array or counter_of(loop) is not index:
            return None
        header = loop.header
        assert header.control
        limit = header.control.args[1]
        start = index.args[header.preds.index(entry_of(loop))]
        if integer_in(start) != 0 or header.control.op is not ops.LESS or self.homes[read] not in loop.blocks:
            return None
        if any(value not in (limit, header.control) for value in header.body) or len(self.users[header.control]) > 1:
            return None
        return loop if self._is_length(limit, array) else None

    def _is_length(self, value: Value, array: Value) -> bool:
        if array.op is ops.BLANK_ARRAY and identity(value) == identity(array.args[0]):
            return True
        return value.op is ops.LENGTH and value.args[0] is array

    def _between(self, first: Loop[Block], second: Loop[Block]) -> dict[Block, None] | None:
        """The blocks from the end of one loop to the other, if every way on leads there or disrupts."""
        blocks = [first.header.succs[1]]
        for block in blocks:
            if block.exit is Exit.RETURN or block is first.header or len(blocks) > _MOST_BETWEEN:
                return None
            blocks += [each for each in block.succs if each is not second.header and each not in blocks]
        return dict.fromkeys(blocks)

    def _fuse(self, source: _Source, read: Value) -> bool:
        reader = self._reader(source, read)
        between = reader and self._between(source.loop, reader)
        if not reader or not between or len(operations_in(source.loop.blocks | reader.blocks)) > _LARGEST:
            return False
        if not self.changed.isdisjoint(between | reader.blocks):
            return False
        body = dict.fromkeys(block for block in reader.blocks if block is not reader.header)
        made = [each for each in self.sources.values() if each.loop is reader and self.homes[each.array] in between]
        lengths = [each.array.args[0] for each in made if each.array.op is ops.BLANK_ARRAY]
        if not all(self._is_length(length, source.array) for length in lengths):
            return False
        lifted = self._lifted(source, reader, [each.array for each in made])
        if lifted is None:
            return False
        own = {source.store, *(each.store for each in made)}
        moved = [value for value in (*lifted, *operations_in(body)) if value not in own]
        elements = [value for value in moved if value.op is ops.GET_INDEX and value.args == read.args]
        passed = [value for value in operations_in(source.loop.blocks | between) if value not in own]
        if self._may_rely_on_a_check(moved, between):
            return False
        if not self._may_swap(moved, passed) or self._changes([*moved, *passed], read):
            return False
        if self._changes([source.store], *(value for value in moved if value not in elements)):
            return False
        before = split_edge(self.function, entry_of(source.loop), source.loop.header)
        for value in (*lifted, *(each.array for each in made)):
            self.homes[value].body.remove(value)
            before.body.append(value)
        for each in made:
            self._size_like(each, source)
        self._move(source, before, reader, body)
        self.changed.update(between, reader.blocks)
        substitute(self.function, dict.fromkeys(elements, source.store.args[-1]))
        for block in body:
            block.body = [value for value in block.body if value not in elements]
        return True

    def _lifted(self, source: _Source, reader: Loop[Block], arrays: list[Value]) -> list[Value] | None:
        """What the reader takes from after the first loop, operands first. None if that cannot be had sooner."""
        header = reader.header
        users = [*header.phis, *(value for block in reader.blocks for value in (*block.phis, *block.body))]
        pending = [arg for user in users if user not in header.body for arg in user.args]
        pending += [block.control for block in reader.blocks if block.control and block is not header]
        lifted: list[Value] = []
        for value in pending:
            home = self.homes.get(value)
            if value in arrays or value in lifted or (home in reader.blocks and value not in header.body):
                continue
            if home and self.dominators.dominates(source.loop.header, home):
                is_plain = value.op in (ops.LOAD_GLOBAL, ops.LOAD_CELL, ops.CAPTURE)
                is_plain |= value.op is ops.NEW_RECORD and not value.args and self.loops.get(home) is reader.parent
                if not is_plain or home in source.loop.blocks:
                    return None
                lifted.insert(0, value)
                pending += value.args
        return sorted(lifted, key=list(self.homes).index)

    def _may_rely_on_a_check(self, moved: list[Value], between: dict[Block, None]) -> bool:
        """An operation that does not disrupt shows something of its operands, and of what those were made from."""
        checks = [each for each in operations_in(between) if each.op.effects & DISRUPTS and each not in self.harmless]
        if not all(block.succs for block in between):  # so do the tests that lead round a failure
            checks += [block.control for block in between if block.control]
        checked = reached_from(checks, lambda value: () if value.op is ops.PHI else value.args)
        checked.update(checks)
        return any(arg in checked and arg.op is not ops.CONSTANT for value in moved for arg in value.args)

    def _may_swap(self, moved: list[Value], passed: list[Value]) -> bool:
        for ours, theirs in ((moved, passed), (passed, moved)):
            writes = [value for value in ours if value.op.effects & WRITES]
            if any(value.op.effects & (CALLS | KEEPS | INSPECTS) for value in ours):
                return False
            if any(write.op not in self.unseen and not self._is_scratch(write) for write in writes):
                return False
            if self._changes(writes, *theirs):
                return False
        # A record lists its keys in the order that it gained them.
        return not self._given_fields(moved) & self._given_fields(passed)

    def _given_fields(self, values: list[Value]) -> int:
        origins = 0
        for value in values:
            origins |= self.origins_of(value.args[0]) if value.op is ops.SET_FIELD else 0
        return origins

    def _is_scratch(self, write: Value) -> bool:
        return write.op in _FILLS and write.args[0] in self.sources

    def _changes(self, values: list[Value], *accesses: Value) -> bool:
        writes = [value for value in values if value.op.effects & WRITES]
        for access in accesses if writes else ():
            reads = [access]
            if access.op in _FILLS or access.op is ops.POP:
                reads = [Value(ops.LENGTH, access.args[:1])]
            elif access.op in ops.ARRAY_COPIES or access.op in ops.RECORD_COPIES:
                reads = [Value(ops.GET_INDEX, [arg]) for arg in access.args if arg.kinds & (k.ARRAY | k.RECORD)]
            elif access.op.effects & READS and access.op not in NAMED_READS:
                return True
            if any(may_change(write, read, self.origins_of) for write in writes for read in reads):
                return True
        return False

    def _size_like(self, made: _Source, source: _Source) -> None:
        array, model = made.array, source.array
        if array.op is ops.NEW_ARRAY:  # it needs nothing from the loop that it now comes before
            return
        if array.op is model.op is ops.BLANK_ARRAY:
            array.args, made.store.args[1] = list(model.args), source.store.args[1]
            return
        if array.op is ops.BLANK_ARRAY:
            made.store.op = ops.PUSH
            del made.store.args[1]
        if model.op is ops.BLANK_ARRAY:
            array.op, array.args, array.aux = ops.ARRAY_FOR_RANGE, [constant(0), model.args[0]], None
        else:
            array.op, array.args, array.aux = model.op, list(model.args), model.aux

    def _after(self, store: Value) -> tuple[Block, Block]:
        """Cut the store's block after it. Gives the two parts, with no edge between them."""
        head = self.homes[store]
        tail = block_like(head)
        cut = head.body.index(store) + 1
        head.body, tail.body = head.body[:cut], head.body[cut:]
        move_exit(head, tail)
        self.function.blocks.append(tail)
        return head, tail

    def _move(self, source: _Source, before: Block, reader: Loop[Block], body: dict[Block, None]) -> None:
        header = reader.header
        first = header.preds.index(entry_of(reader))
        latch = header.preds[1 - first]
        start = split_edge(self.function, header, header.succs[0])
        end = split_edge(self.function, latch, header)
        inside = {phi: new_phi([phi]) for phi in header.phis}
        for value in (value for block in body for value in (*block.phis, *block.body)):
            value.args = [inside.get(arg, arg) for arg in value.args]
        for block in body:
            block.control = block.control and inside.get(block.control, block.control)
        carried = {
            phi: {before: phi.args[first], end: inside.get(phi.args[1 - first], phi.args[1 - first])}
            for phi in header.phis
        }
        header.phis, header.preds = [], [header.preds[first]]
        header.body.pop()
        header.exit, header.control, header.succs = Exit.JUMP, None, header.succs[1:]
        head, tail = self._after(source.store)
        start.phis, start.preds = list(inside.values()), []
        head.jump(start)
        end.jump(tail)
        repair(self.function, carried)

    def _count_instead(self, source: _Source) -> None:
        array, store = source.array, source.store
        lengths = [user for _, user in self.users[array] if user and user is not store]
        if array.op is ops.BLANK_ARRAY:
            count = array.args[0]
        else:
            count = new_phi([])
            before = split_edge(self.function, entry_of(source.loop), source.loop.header)
            head, tail = self._after(store)
            counted = block_like(head)
            counted.phis = [new_phi([count])]
            counted.body = [Value(ops.ADD, [counted.phis[0], constant(1)], site=store.site)]
            head.jump(counted)
            counted.jump(tail)
            self.function.blocks.append(counted)
        self.homes[store].body.remove(store)
        substitute(self.function, dict.fromkeys(lengths, count))
        if array.op is not ops.BLANK_ARRAY:
            repair(self.function, {count: {before: constant(0), counted: counted.body[0]}})
