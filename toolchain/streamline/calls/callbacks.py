"""Write out the library's loops over an array that are given a literal callback, before the first inference.

Each would otherwise be three functions to copy, infer, fold and inline, which is most of the build of a program that
has hundreds.  Needs: the builder's operations.  Keeps: SSA.
"""

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, KEEPS, WRITES
from toolchain.mcode.ir import Block, Function, KindTest, Value
from toolchain.streamline.analysis.copies import form_of, is_idle_conversion, library_callee
from toolchain.streamline.calls.chains import ChainModels, stage_site
from toolchain.streamline.calls.inline import is_shallow
from toolchain.streamline.edit import Rewriter, count_uses, padded, remove_replaced, size_of
from toolchain.streamline.tidy import tidy

_LARGEST_CALLBACK = 70
_LARGEST_STAGE = 20
_LARGEST_CALLER = 700
_LONGEST_CHAIN = 6
_SOURCE, _CALLBACK = 2, 3  # among a call's operands
_CHANGES = WRITES | CALLS | KEEPS

# Given an array, they change nothing themselves.
_GIVING_ARRAYS = ("array", "filter")
_LOOPS = (*_GIVING_ARRAYS, "arrfor", "every", "some", "reduce", "find")

_Chain = list[Value]  # calls, each the source of the next


def expand_callbacks(functions: list[Function]) -> None:
    callers = [each for each in functions if not each.site.is_library and any(map(_is_loop, each.values()))]
    models = ChainModels()
    for function in reversed(callers):  # the builder lists a function before those inside it
        _Expander(function, models).run()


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


class _Expander(Rewriter):
    def __init__(self, function: Function, models: ChainModels) -> None:
        super().__init__(function)
        self.models = models
        self.uses = count_uses(function)
        self.room = _LARGEST_CALLER - size_of(function)
        self.chains: dict[Value, _Chain] = {}  # by each of their calls
        self.closures: set[Value] = set()

    def run(self) -> None:
        for block in self.function.blocks:
            for chain in () if block.cold else self._chains_in(block):
                if self._fits(chain):
                    self.chains |= dict.fromkeys(chain, chain)
                    self.closures.update(call.args[_CALLBACK] for call in chain)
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
                if value.op.effects & _CHANGES:
                    open_ends.clear()
            elif any(each.op.effects & _CHANGES for each in _callback(value).values()):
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

    def _fits(self, chain: _Chain) -> bool:
        size = size_of(self._model(chain, k.ARRAY))
        growth = size + sum(size_of(_callback(call)) - 2 for call in chain)  # less the call and the closure
        if size > _LARGEST_STAGE * len(chain) or growth > self.room:
            return False
        self.room -= growth
        return True

    def _expand_call(self, value: Value) -> Value | None:
        chain = self.chains.get(value)
        if not chain:
            return self.keep(value)
        if value is not chain[-1]:
            return None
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
