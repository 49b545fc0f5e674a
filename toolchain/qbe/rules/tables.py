"""The entries of records' tables, and the codes of numerals."""

from toolchain.layout.encoding import NULL, POINTER_TAG, STONE, TABLE_SHAPE_WORD, signed, small_integer
from toolchain.layout.numerals import FORMS, OWN_FORM, OWN_FORM_SHIFT
from toolchain.mcode import unchecked
from toolchain.mcode.ir import Value
from toolchain.qbe.builder import Comparison, Join
from toolchain.qbe.context import Context, rule
from toolchain.qbe.il import Operand, Temp
from toolchain.qbe.rules.objects import store_with_barrier


@rule(unchecked.LOAD_ENTRY)
def _load_entry(context: Context, value: Value) -> Temp:
    return context.load_value(value, context.widen(context.word(value.args[0])))


@rule(unchecked.LOAD_ENTRY_KEY)
def _load_entry_key(context: Context, value: Value) -> Temp:
    return context.load_value(value, context.address(context.word(value.args[0]), -context.word_bytes))


@rule(unchecked.STORE_ENTRY)
def _store_entry(context: Context, value: Value) -> None:
    address, stored = value.args
    store_with_barrier(context, stored, context.whole(stored), context.widen(context.word(address)))


@rule(unchecked.HAS_SHAPE, unchecked.WAS_MADE_AS)
def _test_shape(context: Context, value: Value) -> Comparison:
    """A row of such tests reads the shape once."""
    block = context.source_block
    earlier = block.preds[0].control if len(block.preds) == 1 and block.body[0] is value else None
    if earlier and earlier in context.shapes and earlier.op is value.op and earlier.args[0] is value.args[0]:
        context.shapes[value] = context.shapes[earlier]
    else:
        context.shapes[value] = _shape_of(context, value)
    return Comparison("eq", context.shapes[value], context.layout.shape(value.aux))


@rule(unchecked.KEY_LIST)
def _key_list(context: Context, value: Value) -> Operand:
    return context.load(context.address(_shape_of(context, value), -4))


def _shape_of(context: Context, read: Value) -> Operand:
    header = context.binary("and", context.header(read.args[0]), STONE - 1)
    if read.op is not unchecked.WAS_MADE_AS:
        return header
    shape = Join(context, "w")
    plain = context.new_block(0.5)
    context.require(Comparison("ne", context.binary("and", header, POINTER_TAG)), plain, 0.5)
    shape.arrive(context.load(context.field_address(header, TABLE_SHAPE_WORD)))
    context.enter(plain)
    return shape.finish(header)


@rule(unchecked.NUMERAL_FITS)
def _numeral_fits(context: Context, value: Value) -> Comparison:
    all_bits: Operand = 0
    for number in value.args:
        field = context.binary("add", context.word(number), small_integer(value.aux.bias))
        all_bits = context.binary("or", all_bits, field)
    return Comparison("ult", all_bits, small_integer(1 << value.aux.bits))


@rule(unchecked.NUMERAL_CODE)
def _numeral_code(context: Context, value: Value) -> Operand:
    form = value.aux
    shifts = [form.shift + index * form.bits for index in range(len(form.labels))]
    code: Operand = signed(form.tag + sum(form.bias << shift for shift in shifts))
    for number, shift in zip(value.args, (*shifts, OWN_FORM_SHIFT), strict=False):
        code = context.binary("add", code, context.binary("shl", context.word(number), shift - 1))
    return code


@rule(unchecked.LONE_NUMBER)
def _lone_number(context: Context, value: Value) -> Operand:
    form, code = FORMS["",], context.word(value.args[0])
    is_lone = Comparison("eq", context.binary("and", code, signed(OWN_FORM | (1 << form.shift) - 1)), form.tag)
    number = context.binary("sub", context.binary("shr", code, form.shift - 1), small_integer(form.bias) + 1)
    return context.select(is_lone, number, NULL)
