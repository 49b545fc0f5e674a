"""Copies of library functions, one for each call that inference reaches.

Most of such a function tells apart the forms of its arguments, and a call's own text mostly says which it has. So calls
are copied from a model that is first cut down for the kinds that are evident, once for all the calls that share them.
"""

from collections.abc import Callable
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import StaticFunction
from toolchain.mcode.ir import LIBRARY_PREFIX, Function, Value, constant
from toolchain.streamline.edit import Rewriter, copy_function, loop_heads, remove_replaced, size_of
from toolchain.streamline.tidy import tidy

_ALWAYS_COPIED: Final = 100  # values
_COPIES_OF_LARGER: Final = 12
_TINY: Final = 8
_FALSY: Final = k.NULL | k.FALSE
_TRUTHY: Final = k.TRUE | k.ARRAY | k.RECORD | k.FUNCTION

Form = tuple[Function, tuple[int, ...]]  # with the kinds of its arguments


def library_callee(call: Value) -> Function | None:
    callee = call.args[0].aux
    return callee.function if isinstance(callee, StaticFunction) and callee.function.is_library else None


def intrinsic_called(value: Value) -> str | None:
    is_intrinsic = value.op is unchecked.CALL_DIRECT and value.aux.site.file.startswith(LIBRARY_PREFIX + "intrinsics/")
    return str(value.aux.name) if is_intrinsic else None


class LibraryCopies:
    def __init__(self) -> None:
        self._counts: dict[Function, int] = {}
        self._models: dict[Form, Function] = {}
        self._whole: dict[Form, Function] = {}
        self._callers: dict[Function, dict[Form, Function]] = {}  # for a copy: the copies that led to it

    def for_call_in(self, caller: Function, call: Value, original: Function) -> Function:
        form = form_of(call, original)
        chain = self._callers.get(caller, {})
        if form in chain:  # recursion would otherwise copy for ever
            return chain[form]
        self._counts[original] = self._counts.get(original, 0) + 1
        if self._counts[original] > _COPIES_OF_LARGER and size_of(original) > _ALWAYS_COPIED:
            return original
        copy = _copy_for(self._model(form), form)
        self._callers[copy] = {**chain, form: copy}
        return copy

    def in_one_piece(self, form: Form) -> Function:
        """A model that holds all the helpers that it calls, recursion aside."""
        if form not in self._whole:
            self._whole[form] = self._model(form)
            whole = _copy_for(self._model(form), form)
            _take_in(whole, lambda call, helper: self.in_one_piece(form_of(call, helper)))
            self._whole[form] = whole
        return self._whole[form]

    def _model(self, form: Form) -> Function:
        if form not in self._models:
            model = self._models[form] = _copy_for(form[0], form)
            _cut_down(model)
            # These would be inlined later in any case, in each copy.
            _take_in(model, lambda _, helper: helper if is_tiny(helper) else None)
        return self._models[form]


def _take_in(model: Function, choose: Callable[[Value, Function], Function | None]) -> None:
    """`choose` gives the code to put in place of a call of a helper, if any."""
    rewriter = Rewriter(model)

    def rule(value: Value) -> Value | None:
        helper = library_callee(value) if value.op is ops.CALL else None
        code = choose(value, helper) if helper and len(value.args) == len(helper.parameters) else None
        return rewriter.splice(value, code) if code and code.returns() and not code.has_go else rewriter.keep(value)

    rewriter.rewrite(rule)
    if rewriter.replacements:
        _cut_down(model)


def is_tiny(function: Function) -> bool:
    return size_of(function) <= _TINY and function.returns() and not function.has_go and not loop_heads(function)


def form_of(call: Value, callee: Function) -> Form:
    given = [arg.kinds & k.ANY for arg in call.args[2:]] + [k.NULL] * callee.arity
    return callee, tuple(given[: callee.arity])


def _copy_for(function: Function, form: Form) -> Function:
    copy = copy_function(function)
    for parameter, kinds in zip(copy.parameters[2:], form[1], strict=True):
        parameter.kinds = kinds | k.HEAP if kinds & k.OBJECT else kinds
    return copy


def _cut_down(function: Function) -> None:
    while True:
        known = {value: constant(outcome) for value in function.values() if (outcome := _outcome(value)) is not None}
        known |= {value: value.args[0] for value in function.values() if is_idle_conversion(value)}
        remove_replaced(function, known)
        tidy(function)
        if not known:
            return


def is_idle_conversion(value: Value) -> bool:
    return value.op is ops.TRUTHY and not value.args[0].kinds & ~k.LOGICAL


def _outcome(test: Value) -> bool | None:
    """Of a test that its operands' kinds settle."""
    if test.op in (ops.EQUAL, ops.SAME):
        left, right = (arg.kinds & ~k.HEAP for arg in test.args)
        return True if left == right == k.NULL else None if left & right else False
    if test.op is ops.IS_KIND:
        holds, fails = test.aux.wanted, ~test.aux.wanted
    elif test.op is ops.TRUTHY:
        holds, fails = _TRUTHY, _FALSY
    else:
        return None
    kinds = test.args[0].kinds & ~k.HEAP
    return True if not kinds & ~holds else False if not kinds & ~fails else None
