"""Write out the library's loops over an array that are given a literal callback, before the first inference.

Each would otherwise be three functions to copy, infer, fold and inline, which is most of the build of a program that
has hundreds. Where the caller has no room, the loop becomes one function, which traces do not show.
Needs: the builder's operations.  Keeps: SSA.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, KEEPS, WRITES
from toolchain.mcode.ir import Block, Function, Global, KindTest, Value, constant
from toolchain.streamline.analysis.copies import form_of, is_idle_conversion, library_callee
from toolchain.streamline.calls.chains import ChainModels, stage_site
from toolchain.streamline.calls.inline import is_shallow
from toolchain.streamline.calls.signatures import HIDDEN_FROM_TRACES
from toolchain.streamline.edit import Rewriter, copy_blocks, count_uses, padded, remove_replaced, size_of
from toolchain.streamline.tidy import tidy
from toolchain.syntax.expressions import MAX_PARAMETERS

_LARGEST_CALLBACK: Final = 70
_LARGEST_STAGE: Final = 20
_LARGEST_CALLER: Final = 700
_LONGEST_CHAIN: Final = 6
_SOURCE, _CALLBACK = 2, 3  # among a call's operands

# Given an array, they change nothing themselves.
_GIVING_ARRAYS: Final = ("array", "filter")
_LOOPS: Final = (*_GIVING_ARRAYS, "arrfor", "every", "some", "reduce", "find")

_Chain = list[Value]  # calls, each the source of the next


def expand_callbacks(functions: list[Function]) -> None:
    callers = [each for each in functions if not each.site.is_library and any(map(_is_loop, each.values()))]
    models, harmless = ChainModels(), _harmless_helpers(functions) if callers else set()
    while callers:  # from the last, as the builder lists a function before those inside it
        expander = _Expander(callers.pop(), models, harmless)
        expander.run()
        callers += expander.outlined
        functions += expander.outlined


def _harmless_helpers(functions: list[Function]) -> set[Global]:
    """The globals that only ever hold a function that changes nothing, or null."""
    harmless: dict[Global, bool] = {}
    for store in (value for function in functions for value in function.values() if value.op is ops.STORE_GLOBAL):
        stored = store.args[0]
        is_harmless = stored.op is ops.NEW_FUNCTION and not any(_changes(each, set()) for each in stored.aux.values())
        harmless[store.aux] = harmless.get(store.aux, True) and is_harmless
    return {variable for variable in harmless if harmless[variable]}


def _changes(value: Value, harmless: set[Global]) -> bool:
    if value.op is ops.CALL and value.args[0].op is ops.LOAD_GLOBAL:
        return value.args[0].aux not in harmless
    return bool(value.op.effects & (WRITES | CALLS | KEEPS))


def _is_loop(call: Value) -> bool:
    if call.op is not ops.CALL or len(call.args) <= _CALLBACK or call.args[_CALLBACK].op is not ops.NEW_FUNCTION:
        return False
    callee = library_callee(call)
    return callee is not None and callee.name in _LOOPS and len(call.args) <= len(callee.parameters)


def _callback(call: Value) -> Function:
    callback: Function = call.args[_CALLBACK].aux
    return callback


def _callee(call: Value) -> Function:
    callee: Function = call.args[0].aux.function
    return callee


def _inputs(chain: _Chain) -> list[Value]:
    operands = [chain[0].args[_SOURCE]]
    for call in chain:
        operands += (call.args[1], *call.args[_CALLBACK].args, *call.args[_CALLBACK + 1 :])
    return [operand for operand in dict.fromkeys(operands) if operand.op is not ops.CONSTANT]


class _Expander(Rewriter):
    def __init__(self, function: Function, models: ChainModels, harmless: set[Global]) -> None:
        super().__init__(function)
        self.models = models
        self.harmless = harmless
        self.uses = count_uses(function)
        self.room = _LARGEST_CALLER - size_of(function)
        self.chains: dict[Value, _Chain] = {}  # by each of their calls
        self.closures: set[Value] = set()  # of the chains that are written out here
        self.outlined: list[Function] = []  # each holds one of the others

    def run(self) -> None:
        for block in self.function.blocks:
            for chain in self._chains_in(block):
                self._plan(chain, block)
        if not self.chains:
            return
        self.rewrite(self._expand_call)
        self.rewrite(self._expand_callback)
        known = {}
        for value in self.function.values():
            if value.op is ops.CAPTURE and value.args[0] in self.closures:
                known[value] = value.args[0].args[value.aux]
            elif is_idle_conversion(value):
                known[value] = value.args[0]
        remove_replaced(self.function, known)
        tidy(self.function)

    def _chains_in(self, block: Block) -> list[_Chain]:
        """A chain runs where its last call is, so nothing from its first call on may make a change."""
        chains: list[_Chain] = []
        open_ends: dict[Value, _Chain] = {}
        for value in block.body:
            if not _is_loop(value) or not self._is_suitable(value):
                if _changes(value, self.harmless):
                    open_ends.clear()
            elif any(_changes(each, self.harmless) for each in _callback(value).values()):
                open_ends.clear()
                chains.append([value])
            else:
                chain = open_ends.pop(value.args[_SOURCE], [])
                if not chain:
                    chains.append(chain)
                chain.append(value)
                if _callee(value).name in _GIVING_ARRAYS and self.uses.get(value) == 1 and len(chain) < _LONGEST_CHAIN:
                    open_ends[value] = chain
        return chains

    def _is_suitable(self, call: Value) -> bool:
        callback = _callback(call)
        if self.uses[call.args[_CALLBACK]] > 1 or not call.args[_SOURCE].kinds & k.ARRAY or callback.has_go:
            return False
        return size_of(callback) <= _LARGEST_CALLBACK and callback.returns() and is_shallow(callback)

    def _model(self, chain: _Chain, source: int) -> Function:
        forms = (form_of(call, _callee(call)) for call in chain)
        return self.models.model(tuple((callee, (source, *kinds[1:])) for callee, kinds in forms))

    def _plan(self, chain: _Chain, block: Block) -> None:
        size = size_of(self._model(chain, k.ARRAY))
        growth = size + sum(size_of(_callback(call)) - 2 for call in chain)  # less the call and the closure
        if size > _LARGEST_STAGE * len(chain):
            return
        if growth <= self.room and not block.cold:
            self.room -= growth
            self.closures.update(call.args[_CALLBACK] for call in chain)
        elif len(inputs := _inputs(chain)) > MAX_PARAMETERS or any(each.kinds & k.CELL for each in inputs):
            return
        self.chains |= dict.fromkeys(chain, chain)

    def _expand_call(self, value: Value) -> Value | None:
        chain = self.chains.get(value)
        if not chain:
            return self.keep(value)
        if value is not chain[-1]:
            return None
        if value.args[_CALLBACK] not in self.closures:
            return self._outline(chain)
        source = chain[0].args[_SOURCE]
        other_kinds = source.kinds & k.ANY & ~k.ARRAY
        if not other_kinds:
            return self._write_out(chain, k.ARRAY)
        otherwise = self.new_block()
        self.continue_if(self.emit(ops.IS_KIND, [source], KindTest(k.ARRAY)), otherwise)
        result = self._write_out(chain, k.ARRAY)
        arms = [(self.block, result)]
        self.block = otherwise
        if size_of(self._model(chain, other_kinds)):
            result = self._call_as_before(chain)
        else:
            result = self._write_out(chain, other_kinds)
        return self.merge([*arms, (self.block, result)])

    def _outline(self, chain: _Chain) -> Value:
        inputs = _inputs(chain)
        function = Function(self.function.name, len(inputs), self.function.site)
        self.outlined.append(function)
        values = dict(zip(inputs, function.parameters[2:], strict=True))
        stretch = Block()
        stretch.body = [*(call.args[_CALLBACK] for call in chain), *chain]
        stretch.give(chain[-1])
        function.blocks = list(copy_blocks([stretch], values).values())
        return self.keep(Value(ops.CALL, [constant(function.static), constant(None), *inputs], site=HIDDEN_FROM_TRACES))

    def _write_out(self, chain: _Chain, source: int) -> Value | None:
        arguments = chain[0].args[:_CALLBACK]
        for call in chain:
            arguments += padded(call.args, len(_callee(call).parameters))[_CALLBACK:]
        sites = {stage_site(index): call.site for index, call in enumerate(chain) if call.site}
        return self.splice(Value(ops.CALL, arguments), self._model(chain, source), sites)

    def _call_as_before(self, chain: _Chain) -> Value:
        result = chain[0].args[_SOURCE]
        for call in chain:
            result = self.keep(Value(ops.CALL, [*call.args[:_SOURCE], result, *call.args[_CALLBACK:]], site=call.site))
        return result

    def _expand_callback(self, call: Value) -> Value | None:
        if call.op is not ops.CALL_BACK or call.args[0] not in self.closures:
            return self.keep(call)
        callback = call.args[0].aux
        call.args = padded(call.args, len(callback.parameters))
        return self.splice(call, callback)
