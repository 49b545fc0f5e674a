"""Replace each of the builder's operations by unchecked ones, behind just the guards that its facts leave open.

A guard that fails runs the original operation, so no rule of the language is written here a second time.
Needs: facts, weights, layouts.  Keeps: SSA, weights.  Breaks: facts.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Function, Value
from toolchain.mcode.primitives.tables import KEY_TEXT, NUMERAL, STORED_KEYS
from toolchain.streamline.analysis.arithmetic import WHOLE_RESULTS
from toolchain.streamline.edit import padded
from toolchain.streamline.nulls import REQUIRE
from toolchain.streamline.sharing import memory as places
from toolchain.streamline.specialise import arrays, keyed, numbers, records, texts
from toolchain.streamline.specialise.context import Knowledge, Rule, Specialiser

_CELL_WORD: Final = 1
_FIRST_CAPTURE_WORD: Final = 2


def specialise_function(knowledge: Knowledge, function: Function) -> set[Value]:
    """Gives values that cannot disrupt, though their operations could."""
    specialiser = Specialiser(knowledge, function, _RULES)
    specialiser.run()
    return specialiser.harmless


def _capture(context: Specialiser, value: Value) -> Value:
    origins = context.origins.among(context.facts_of(value)[0], k.FUNCTION)
    origins = [origin for origin in origins if value.aux < len(origin.captures)]
    return context.load(value.args[0], origins, _FIRST_CAPTURE_WORD + value.aux, 0, context.fact_of(value))


def _load_cell(context: Specialiser, value: Value) -> Value:
    origins = context.origins.among(context.facts_of(value)[0], k.CELL)
    memory = context.memory.of(origins, places.ELEMENTS)
    return context.load(value.args[0], origins, _CELL_WORD, memory, context.fact_of(value))


def _store_cell(context: Specialiser, value: Value) -> None:
    memory = context.memory.of(context.origins.among(context.facts_of(value)[0], k.CELL), places.ELEMENTS)
    context.emit(unchecked.STORE_SLOT, list(value.args), unchecked.Slot(_CELL_WORD, memory))


def _call(context: Specialiser, value: Value) -> Value:
    """A call that folding did not make direct."""
    callee = context.facts_of(value)[0]
    targets = context.solver.callees.get(value)
    if not targets or not context.are_callable(value, callee):
        context.remark("the callee may come from the runtime, or have too few parameters")
        return context.keep(value)
    context.remark(f"the callee is one of {len(targets)} functions, so the call is indirect")
    context.require_function(value, callee)
    value.op = unchecked.CALL_ENTRY
    value.args = padded(value.args, max(len(target.parameters) for target in targets))
    return context.keep(value)


def _stone(context: Specialiser, value: Value) -> Value:
    return context.generic(value, places.STONE_BITS)


def _print(context: Specialiser, value: Value) -> Value:
    printed = context.facts_of(value)[0].kinds
    if not printed & ~(ops.NUMERIC | k.LOGICAL | k.TEXT):
        value.op = ops.PRINT_PLAIN if printed & k.FRACTION else ops.PRINT_SIMPLE
    return context.keep(value)


_RULES: Final[dict[Op, Rule]] = {
    **dict.fromkeys(WHOLE_RESULTS, numbers.arithmetic),
    REQUIRE: numbers.require,
    ops.LESS: numbers.order,
    ops.LESS_EQUAL: numbers.order,
    ops.TRUTHY: numbers.truthy,
    ops.IS_KIND: numbers.is_kind,
    ops.TO_BITS: numbers.to_bits,
    ops.FROM_BITS: numbers.from_bits,
    ops.FROM_UNSIGNED_BITS: numbers.from_bits,
    ops.NEW_RECORD: records.new_record,
    ops.COPY_RECORD: records.copy_record,
    ops.MERGE_RECORDS: records.copy_record,
    ops.PROTO: records.proto,
    ops.IS_REUSABLE: records.is_reusable,
    ops.IS_STONE: records.is_stone,
    ops.GET_FIELD: records.get_field,
    ops.SET_FIELD: records.set_field,
    ops.HAS_KEY: keyed.has_key,
    ops.DELETE_KEY: keyed.delete_key,
    ops.KEYS: keyed.list_keys,
    STORED_KEYS: keyed.list_keys,
    KEY_TEXT: keyed.key_text,
    NUMERAL: texts.numeral,
    ops.STONE: _stone,
    ops.PRINT: _print,
    ops.NEW_ARRAY: arrays.new_array,
    ops.ARRAY_FOR_RANGE: arrays.array_for_range,
    ops.FINISH_ARRAY: arrays.finish_array,
    ops.FILLED_ARRAY: arrays.filled_array,
    ops.BLANK_ARRAY: arrays.filled_array,
    ops.COPY_RANGE: arrays.copy,
    ops.TAKE_RANGE: arrays.take_range,
    ops.COPY_WITHOUT: arrays.copy,
    ops.TAKE_WITHOUT: arrays.copy,
    ops.CONCATENATE: arrays.concatenate,
    ops.TAKE_JOINED: arrays.concatenate,
    ops.GET_INDEX: arrays.get_index,
    ops.SET_INDEX: arrays.set_index,
    ops.PUSH: arrays.push,
    ops.APPEND: arrays.append,
    ops.EXTEND: arrays.append,
    ops.PART_AT: arrays.part_at,
    ops.SCALE_INDEX: arrays.scale_index,
    ops.OFFSET_INDEX: arrays.offset_index,
    ops.POP: arrays.pop,
    ops.INIT_ELEMENT: arrays.init_element,
    ops.LENGTH: arrays.length,
    **texts.RULES,
    ops.CAPTURE: _capture,
    ops.LOAD_CELL: _load_cell,
    ops.STORE_CELL: _store_cell,
    ops.CALL: _call,
    ops.CALL_BACK: _call,
}
