"""Keep the parts of tuples of numbers side by side in the array that holds them, as C does.

Then `queue[] = {x, y}` pushes two numbers: it allocates nothing, and needs no barrier. A read makes the tuple again,
which later passes take apart.  Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from functools import cache, reduce
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, StaticArray, StaticRecord
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Function, KindTest, Value, constant
from toolchain.streamline.analysis.bounds import in_bounds
from toolchain.streamline.analysis.facts import MAX_LENGTH, NOTHING, join
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import COMPARED, ESCAPED, INSPECTED, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import Survey
from toolchain.streamline.edit import Fallback, Rewriter, find_uses
from toolchain.streamline.objects.tuples import MAKERS, Form, asks_if_null, form_of
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.tidy import tidy

_ARRAY_MAKERS: Final = (ops.NEW_ARRAY, ops.ARRAY_FOR_RANGE, *ops.TAKING, ops.CONCATENATE)
_READS: Final = (ops.GET_INDEX, ops.POP)
# How many operands of each are arrays that it looks into.
_RECEIVERS: Final = {**dict.fromkeys((*_READS, ops.PUSH, ops.LENGTH, *ops.TAKING), 1), ops.CONCATENATE: 2}
_MOST_PARTS: Final = 4
_WARM: Final = 8.0  # pushes
_MOST_TRIED: Final = 20
# Rough costs, in cycles.
_ALLOCATION: Final = 40  # with its share of barriers and collections
_PART: Final = 6
_COPY: Final = 20  # for each part, in a slice or a join


def flatten_arrays(solver: Solver) -> bool:
    """Tells whether it changed anything."""
    seeds = [
        solver.nodes[value].args[0].fact.origins & solver.origins.of_kind[k.ARRAY]
        for function in solver.results
        for block in function.blocks
        for value in block.body
        if value.op is ops.PUSH and value.args[1].op in MAKERS and function.weight * block.weight >= _WARM
    ]
    seeds = [arrays for arrays in dict.fromkeys(seeds) if _form_in(solver, arrays)][:_MOST_TRIED]
    if not seeds:
        return False
    survey = _Survey(solver)
    forms: dict[int, Form] = {}
    for arrays in survey.families(seeds):
        can_change = all(map(_can_change, solver.origins.listed(arrays)))
        if can_change and (form := _form_in(solver, arrays)) and survey.gain(arrays, form) > 0:
            forms[arrays] = form
    if forms:
        _Flattener(survey, forms).run()
    return bool(forms)


def _form_in(solver: Solver, arrays: int) -> Form | None:
    """That of their elements. The parts will share one fact, so all must be whole or all may be fractions."""
    held = reduce(join, (origin.contents.fact for origin in solver.origins.listed(arrays)), NOTHING)
    form = None if held.kinds & k.NULL else form_of(solver, held)
    if not form or len(form.keys) > _MOST_PARTS or not form.can_be_made:
        return None
    parts = [0] * len(form.keys)
    for origin in solver.origins.listed(held.origins):
        for index, key in enumerate(form.keys):
            parts[index] |= (origin.field(key) if isinstance(key, str) else origin.contents).fact.kinds
    return form if {kinds & ~k.NULL for kinds in parts} in ({k.INT}, {k.NUMBER}) else None


def _stored_by(value: Value) -> list[Value]:
    return value.args if value.op is ops.NEW_ARRAY else value.args[1:] if value.op is ops.PUSH else []


class _Survey(Survey):
    def __init__(self, solver: Solver) -> None:
        super().__init__(solver, k.ARRAY)
        self._uses_in = cache(find_uses)
        for value in self.places:
            if value.op in _ARRAY_MAKERS:
                self.meet(value, solver.nodes[value].fact.origins & self.of_kind)
        for origin in solver.origins.all:
            if not origin.maker or origin.maker.op is ops.THAW:  # what a constant holds cannot be replaced
                self.refused |= origin.held()
        # A read of a constant table at a constant index gives such an array under an origin of its own.
        tables = {each.bit: each.constant for each in solver.origins.all if isinstance(each.constant, StaticArray)}
        rows = {row for table in tables.values() for row in table.elements if isinstance(row, StaticArray)}
        self.refused |= sum(bit for bit, table in tables.items() if table in rows)

    def can_rewrite(self, node: Node, index: int) -> bool:
        op = node.value.op
        allowed = k.ARRAY if op is ops.POP else k.ARRAY | k.NULL
        has_other_index = op is ops.GET_INDEX and node.args[1].fact.kinds & ~ops.NUMERIC
        return index < _RECEIVERS.get(op, 0) and not (node.args[index].fact.kinds & ~allowed or has_other_index)

    def is_indifferent(self, op: Op, index: int) -> bool:
        return op is ops.IS_KIND or super().is_indifferent(op, index)

    def gain(self, arrays: int, form: Form) -> float:
        gain = 0.0
        parts = len(form.keys)
        for value in self.operations_on(arrays):
            point = self.places[value]
            cycles = sum(_ALLOCATION if each.op in MAKERS else -_PART * parts for each in _stored_by(value))
            if value.op in _READS and self._is_needed_whole(point.function, value, arrays, form):
                cycles -= _ALLOCATION
            elif value.op in ops.ARRAY_COPIES and not (value.op is ops.COPY_RANGE and integer_in(value.args[1])):
                cycles -= _COPY * parts
            gain += cycles * point.runs
        return gain

    def _is_needed_whole(self, function: Function, read: Value, arrays: int, form: Form) -> bool:
        web = [read]
        for whole in web:
            for block, user in self._uses_in(function)[whole]:
                if user and user.op is ops.PHI:
                    web += [user] * (user not in web)
                elif not block.cold and not (user and self._takes_apart(user, whole, arrays, form)):
                    return True
        return False

    def _takes_apart(self, user: Value, whole: Value, arrays: int, form: Form) -> bool:
        is_stored = bool(self.meetings.get(user, 0) & arrays)
        return is_stored or asks_if_null(user) or form.part_read_by(user, whole) is not None


def _can_change(origin: Origin) -> bool:
    if origin.marks & (ESCAPED | INSPECTED):
        return False
    if origin.maker:
        return origin.maker.op in _ARRAY_MAKERS
    return isinstance(origin.constant, StaticArray) and not origin.marks & COMPARED  # another takes its place


class _Flattener:
    def __init__(self, survey: _Survey, forms: dict[int, Form]) -> None:
        self.solver = solver = survey.solver
        self.forms = {value: form for arrays, form in forms.items() for value in survey.operations_on(arrays)}
        self.functions = {survey.places[value].function: None for value in self.forms}
        self.proved = {
            value for value in self.forms if value.op is ops.GET_INDEX and self._is_proved(solver.nodes[value])
        }
        self.constants: dict[Constant, StaticArray] = {
            origin.constant: _flat_constant(origin.constant, form)
            for arrays, form in forms.items()
            for origin in solver.origins.listed(arrays)
            if isinstance(origin.constant, StaticArray)
        }

    def _is_proved(self, read: Node) -> bool:
        return (read.args[0].fact.kinds, read.args[1].fact.kinds) == (k.ARRAY, k.INT) and in_bounds(self.solver, read)

    def run(self) -> None:
        for function in self.functions:
            self.rewriter = Rewriter(function)
            self.rewriter.rewrite(self._rewrite)
            tidy(function)
        for function in self.solver.results if self.constants else ():
            for value in function.values():
                value.args = list(map(self._with_constant, value.args))
            for block in function.blocks:
                block.control = block.control and self._with_constant(block.control)

    def _with_constant(self, value: Value) -> Value:
        is_replaced = isinstance(value.aux, StaticArray) and value.aux in self.constants
        return constant(self.constants[value.aux]) if is_replaced else value

    def _rewrite(self, value: Value) -> Value | None:
        rewriter, op = self.rewriter, value.op
        if value not in self.forms:
            return rewriter.keep(value)
        form = self.forms[value]
        count = len(form.keys)
        parts = [part for each in _stored_by(value) for part in form.parts_of(each, rewriter.block.body, value.site)]
        if op is ops.PUSH:
            for part in parts:
                rewriter.emit(op, [value.args[0], part])
            return None
        if op is ops.LENGTH:
            return rewriter.emit(ops.FLOOR_DIVIDE, [rewriter.emit(op, value.args), constant(count)])
        if op in _READS:
            return self._read(value, form) if op is ops.GET_INDEX else self._pop(value.args[0], form)
        if op is ops.NEW_ARRAY:
            value.args, value.aux = parts, value.aux and value.aux * count
        elif op in ops.TAKING:
            value.args[1:3] = [self._times(each, count) for each in value.args[1:3]]
        elif op is ops.ARRAY_FOR_RANGE and all(arg.fact.kinds == k.INT for arg in self.solver.nodes[value].args):
            value.args = [rewriter.emit(ops.MULTIPLY, [each, constant(count)]) for each in value.args]
        return rewriter.keep(value)

    def _times(self, index: Value, count: int) -> Value:
        """Of an index that is known to be inside an array, or at its end."""
        if (known := integer_in(index)) is not None and 0 <= known <= MAX_LENGTH:
            return constant(known * count)
        return self.rewriter.emit(ops.SCALE_INDEX, [index, constant(count)])

    def _read(self, read: Value, form: Form) -> Value | None:
        rewriter, (array, index) = self.rewriter, read.args
        outside = Fallback(rewriter, lambda: constant(None))
        if read not in self.proved:
            outside.require(rewriter.emit(ops.IS_KIND, [array], KindTest(k.ARRAY)))
            outside.require(rewriter.emit(ops.IS_KIND, [index], KindTest(k.INT)))
            outside.require(rewriter.emit(ops.LESS_EQUAL, [constant(0), index]))
            length = rewriter.emit(ops.FLOOR_DIVIDE, [rewriter.emit(ops.LENGTH, [array]), constant(len(form.keys))])
            outside.require(rewriter.emit(ops.LESS, [index, length]))
        return outside.join(self._tuple_at(array, self._times(index, len(form.keys)), form))

    def _pop(self, array: Value, form: Form) -> Value | None:
        rewriter = self.rewriter
        length = rewriter.emit(ops.LENGTH, [array])

        def pop_nothing() -> Value:
            rewriter.emit(ops.POP, [array])  # which disrupts if it is stone
            return constant(None)

        empty = Fallback(rewriter, pop_nothing)
        empty.require(rewriter.emit(ops.LESS_EQUAL, [constant(len(form.keys)), length]))
        last = self._tuple_at(array, rewriter.emit(ops.SUBTRACT, [length, constant(len(form.keys))]), form)
        for _ in form.keys:
            rewriter.emit(ops.POP, [array])
        return empty.join(last)

    def _tuple_at(self, array: Value, start: Value, form: Form) -> Value:
        parts = [self.rewriter.emit(ops.PART_AT, [array, start], offset) for offset in range(len(form.keys))]
        return self.rewriter.keep(form.make(parts, self.rewriter.site))


def _flat_constant(array: StaticArray, form: Form) -> StaticArray:
    parts: list[Constant] = []
    for each in array.elements:
        assert isinstance(each, StaticArray | StaticRecord)
        parts += each.elements if isinstance(each, StaticArray) else each.fields.values()
    return StaticArray(parts)
