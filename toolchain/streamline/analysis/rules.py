"""Which rule infers the result of each operation. One that has none is judged by its row."""

from typing import Final

from toolchain.mcode import ops, unchecked
from toolchain.mcode.effects import INSPECTS, KEEPS, Op
from toolchain.mcode.primitives.tables import KEY_TEXT, STORED_KEYS
from toolchain.streamline.analysis import arithmetic, control, facts, merges, objects, texts
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.nodes import Node, Rule
from toolchain.streamline.analysis.origins import INSPECTED
from toolchain.streamline.analysis.solver import Solver


def primitive_result(solver: Solver, node: Node) -> Fact:
    op = node.value.op
    for arg in node.args:
        if op.effects & KEEPS:
            solver.escape(arg.fact)
        elif op.effects & INSPECTS:
            solver.mark(arg.fact, INSPECTED)
    return facts.unknown(op.result, op.low, op.high)


RULES: Final[dict[Op, Rule]] = {
    **dict.fromkeys((*arithmetic.WHOLE_RESULTS, ops.POWER), arithmetic.arithmetic),
    **dict.fromkeys(arithmetic.BIT_OPERATORS, arithmetic.bit_operator),
    **texts.RULES,
    ops.TO_BITS: arithmetic.to_bits,
    ops.FROM_BITS: arithmetic.from_bits,
    ops.FROM_UNSIGNED_BITS: arithmetic.from_bits,
    unchecked.FROM_STEPS: arithmetic.from_steps,
    ops.LESS: arithmetic.order,
    ops.LESS_EQUAL: arithmetic.order,
    ops.EQUAL: arithmetic.equal,
    ops.SAME: arithmetic.equal,
    ops.TRUTHY: arithmetic.truthy,
    ops.NOT: arithmetic.negation,
    ops.IS_KIND: arithmetic.is_kind,
    unchecked.HAS_CODE: arithmetic.has_code,
    ops.CALL: control.call,
    ops.CALL_BACK: control.call,
    ops.GO: control.go,
    ops.ATTEMPT: control.attempt,
    unchecked.CALL_DIRECT: control.call_direct,
    ops.LOAD_GLOBAL: objects.load_global,
    ops.STORE_GLOBAL: objects.store_global,
    ops.NEW_CELL: objects.new_cell,
    ops.LOAD_CELL: objects.load_cell,
    ops.STORE_CELL: objects.store_cell,
    ops.NEW_FUNCTION: objects.new_function,
    ops.CAPTURE: objects.capture,
    ops.NEW_RECORD: objects.new_record,
    ops.MEME: objects.meme,
    ops.COPY_RECORD: merges.copy_record,
    ops.MERGE_RECORDS: merges.copy_record,
    ops.PROTO: objects.proto,
    ops.GET_FIELD: objects.get_field,
    ops.GET_METHOD: objects.get_method,
    ops.SET_FIELD: objects.set_field,
    ops.GET_INDEX: objects.get_index,
    ops.SET_INDEX: objects.set_index,
    ops.NEW_ARRAY: objects.new_array,
    ops.ARRAY_FOR_RANGE: objects.array_for_range,
    ops.FILLED_ARRAY: objects.filled_array,
    ops.BLANK_ARRAY: objects.blank_array,
    ops.COPY_RANGE: objects.copy_range,
    ops.TAKE_RANGE: objects.copy_range,
    ops.COPY_WITHOUT: objects.copy_without,
    ops.TAKE_WITHOUT: objects.copy_without,
    ops.FINISH_ARRAY: objects.finish_array,
    ops.PART_AT: objects.part_at,
    ops.SCALE_INDEX: objects.scale_index,
    ops.OFFSET_INDEX: objects.offset_index,
    ops.SORTED: objects.sorted_copy,
    ops.CONCATENATE: objects.concatenate,
    ops.TAKE_JOINED: objects.concatenate,
    ops.APPEND: objects.append,
    ops.EXTEND: objects.append,
    ops.INIT_ELEMENT: objects.init_element,
    ops.THAW: objects.thaw,
    ops.PUSH: objects.push,
    ops.POP: objects.pop,
    ops.LENGTH: objects.length,
    ops.KEYS: objects.keys,
    STORED_KEYS: objects.keys,
    KEY_TEXT: objects.key_text,
    ops.HAS_KEY: objects.has_key,
    ops.DELETE_KEY: objects.delete_key,
    ops.STONE: objects.stone,
    ops.IS_STONE: objects.is_stone,
}
