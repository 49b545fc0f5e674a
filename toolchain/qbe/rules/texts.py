"""Reading the characters of a text, and writing those of one that is still being made."""

from toolchain.layout import encoding
from toolchain.layout.encoding import ObjectKind
from toolchain.layout.image import ASCII_TEXT_WORDS, ASCII_TEXTS
from toolchain.mcode import unchecked
from toolchain.mcode.ir import Value
from toolchain.mcode.unchecked import CHARACTERS_WORD
from toolchain.qbe.builder import Comparison, Decision, Join
from toolchain.qbe.context import Context, rule
from toolchain.qbe.il import Block, Operand


@rule(unchecked.LOAD_CHARACTER)
def _load_character(context: Context, value: Value) -> Operand:
    text, index = map(context.word, value.args)
    return context.binary("shl", context.emit("loadub", _character_address(context, text, index)), 1)


@rule(unchecked.TABLE_BYTE)
def _table_byte(context: Context, value: Value) -> Operand:
    table, index = map(context.word, value.args)
    start = context.field_address(table, CHARACTERS_WORD)
    return context.emit("loadub", context.emit("add", context.widen(index), start, type="l"))


@rule(unchecked.LOAD_WIDE_CHARACTER)
def _load_wide_character(context: Context, value: Value) -> Operand:
    text, index = map(context.word, value.args)
    address = _character_address(context, text, context.binary("shl", index, 2))
    return context.binary("shl", context.load(address), 1)


@rule(unchecked.ASCII_TEXT)
def _ascii_text(context: Context, value: Value) -> Operand:
    offset = context.binary("shl", context.word(value.args[0]), _ascii_shift(context))
    return context.binary("add", offset, ASCII_TEXTS)


@rule(unchecked.ASCII_POINT)
def _ascii_point(context: Context, value: Value) -> Operand:
    return context.binary("shr", context.binary("sub", context.word(value.args[0]), ASCII_TEXTS), _ascii_shift(context))


def _ascii_shift(context: Context) -> int:
    """From a code point, which is tagged and so already doubled, to the offset of its text."""
    return (ASCII_TEXT_WORDS * context.word_bytes // 2).bit_length() - 1


@rule(unchecked.IS_VIEW)
def _is_view(context: Context, value: Value) -> Comparison:
    return Comparison("ne", _view_bit(context, value.args[0]))


def _view_bit(context: Context, text: Value) -> Operand:
    return context.binary("and", context.header(text), (ObjectKind.TEXT_VIEW & ~ObjectKind.TEXT) << encoding.KIND_SHIFT)


@rule(unchecked.TEXT_BUFFER)
def _text_buffer(context: Context, value: Value) -> Operand:
    return _of_view(context, value, unchecked.VIEW_BUFFER_WORD, context.word(value.args[0]))


@rule(unchecked.TEXT_START)
def _text_start(context: Context, value: Value) -> Operand:
    return _of_view(context, value, unchecked.VIEW_START_WORD, 0)


def _of_view(context: Context, value: Value, word: int, if_flat: Operand) -> Operand:
    is_pointer = value.op is unchecked.TEXT_BUFFER
    text, found, flat = context.word(value.args[0]), Join(context, "w", is_pointer), context.new_block(0.8)
    if value.aux:
        context.require(Comparison("ne", text, encoding.NULL), flat)
    context.require(Comparison("ne", _view_bit(context, value.args[0])), flat, 0.2)
    found.arrive(context.load(context.field_address(text, word), "w", is_pointer))
    context.enter(flat)
    return found.finish(if_flat)


@rule(unchecked.HAS_SPARE_BYTE)
def _has_spare_byte(context: Context, value: Value) -> Decision:
    """As `spare_bytes` in runtime/c/core/append.c."""
    text, length = map(context.word, value.args)

    def decide(if_true: Block, if_false: Block) -> None:
        header = context.header(value.args[0])
        context.require(Comparison("eq", context.load(context.field_address(text, unchecked.TEXT_HASH_WORD))), if_false)
        # The size in bytes, as a tagged integer, but for what is left of the kind below it.
        shift = encoding.SIZE_SHIFT - context.word_bytes.bit_length()
        needed = encoding.small_integer((CHARACTERS_WORD + 1) * context.word_bytes)
        needed += encoding.header(ObjectKind.TEXT, 0) >> shift
        size = context.binary("sar", header, shift)
        context.branch(Comparison("slt", context.binary("add", length, needed), size), if_true, if_false)

    return decide


@rule(unchecked.STORE_CHARACTER)
def _store_character(context: Context, value: Value) -> None:
    text, index, point = map(context.word, value.args)
    context.store(context.binary("sar", point, 1), _character_address(context, text, index), "b")


def _character_address(context: Context, text: Operand, index: Operand) -> Operand:
    offset = context.widen(context.binary("sar", index, 1))
    return context.field_address(context.emit("add", context.widen(text), offset, type="l"), CHARACTERS_WORD)
