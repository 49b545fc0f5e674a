"""Models of the library's loops: each is one call, or a chain such as `reduce(array(filter(...)))`, in one function.

A chain is fused here, once for all the places that have one like it. So its callbacks must change nothing.
"""

from collections import defaultdict
from itertools import count
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import DISRUPTS, Op
from toolchain.mcode.ir import Function, Site, Value, constant
from toolchain.streamline.analysis.copies import Form, LibraryCopies
from toolchain.streamline.edit import Rewriter
from toolchain.streamline.loops.fusion import fuse_loops
from toolchain.streamline.tidy import tidy

_PURE_CALL_BACK: Final = Op("pure_call_back", None, k.ANY, DISRUPTS)
_ALWAYS_HOT: Final = 1e9


def stage_site(index: int) -> Site:
    """In a model, it stands for the site of that call of the chain."""
    return Site("", index, 0, "")


class ChainModels:
    def __init__(self) -> None:
        self._copies = LibraryCopies()
        self._models: dict[tuple[Form, ...], Function] = {}

    def model(self, forms: tuple[Form, ...]) -> Function:
        """It takes the arguments of each call in turn, but for the sources of all but the first."""
        if forms not in self._models:
            self._models[forms] = self._join(forms)
            if len(forms) > 1:
                _fuse(self._models[forms])
        return self._models[forms]

    def _join(self, forms: tuple[Form, ...]) -> Function:
        model = Function("", 1 + sum(len(kinds) - 1 for _, kinds in forms), stage_site(0))
        rewriter = Rewriter(model)
        null = constant(None)
        parameters = iter(model.parameters[2:])
        result: Value | None = next(parameters)
        for index, (function, (source, *others)) in enumerate(forms):
            assert result
            stage = self._copies.in_one_piece((function, (result.kinds & k.ANY if index else source, *others)))
            arguments = [null, null, result, *(next(parameters) for _ in others)]
            result = rewriter.splice(Value(ops.CALL, arguments, site=stage_site(index)), stage)
        assert result
        rewriter.block.give(result)
        tidy(model)
        return model


def _fuse(model: Function) -> None:
    calls = [value for value in model.values() if value.op is ops.CALL_BACK]
    for call in calls:
        call.op = _PURE_CALL_BACK
    numbers = count()
    origins: dict[Value, int] = defaultdict(lambda: 1 << next(numbers))  # each array but the source is made here
    model.weight = _ALWAYS_HOT
    fuse_loops(model, lambda value: -1 if value.op is ops.PHI else origins[value], is_under_handler=True)
    for call in calls:
        call.op = ops.CALL_BACK
