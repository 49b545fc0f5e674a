"""Find the records that gain named fields and are copied, and yet can have a slot for each of those fields.

Such a copy is made word for word. So a record and all the copies that come of it need one layout between them.
So do all the origins that stand for one constant.
"""

from typing import NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import ASSET_MARK
from toolchain.mcode.ir import Value
from toolchain.streamline.analysis.merges import plain_shapes
from toolchain.streamline.analysis.origins import ESCAPED, IS_KEY, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import merge_overlapping


class Family(NamedTuple):
    members: list[Origin]  # all are made with one shape
    gained: list[str]

    @property
    def bits(self) -> int:
        return sum(member.bit for member in self.members)


def is_made_inline(solver: Solver, maker: Value) -> bool:
    if maker.op in ops.RECORD_COPIES:
        return plain_shapes(solver, solver.nodes[maker]) is not None
    return maker.op is ops.NEW_RECORD


def find_families(solver: Solver) -> list[list[Family]]:
    """Those in one list meet at a copy, so either all get their slots or none does."""
    copies = list(solver.origins.of_static.values())
    fixed = 0  # the origins that are read as if they had just the shape that they are made with
    for origin in solver.origins.all:
        if origin.shape and ASSET_MARK in origin.shape.keys:
            fixed |= origin.bit
    for value, node in solver.nodes.items():
        if value.op is ops.COPY_RECORD and not is_made_inline(solver, value):
            copies.append(node.args[0].fact.origins | node.fact.origins)
        elif value.op in ops.RECORD_COPIES:
            for operand in node.args:
                if operand.fact.origins & solver.origins.in_heap or not is_made_inline(solver, value):
                    fixed |= operand.fact.origins
                else:
                    copies.append(operand.fact.origins)
    records = solver.origins.of_kind[k.RECORD]
    groups = [solver.origins.listed(group) for group in merge_overlapping([each & records for each in copies])]
    return [
        _by_shape(group) for group in groups if all(not each.bit & fixed and _is_fit(solver, each) for each in group)
    ]


def _is_fit(solver: Solver, origin: Origin) -> bool:
    """Whether it could do without a table."""
    if not origin.shape or origin.marks & (ESCAPED | IS_KEY) or origin.contents.fact.kinds:
        return False
    if not origin.maker:
        return True
    is_known = origin.maker.op is ops.COPY_RECORD or is_made_inline(solver, origin.maker)
    return is_known and not any(map(origin.may_lose, origin.shape.keys))


def _by_shape(group: list[Origin]) -> list[Family]:
    members: dict[object, list[Origin]] = {}
    for origin in group:
        members.setdefault(origin.shape, []).append(origin)
    return [
        Family(alike, list(dict.fromkeys(key for each in alike for key in each.written if not each.always_has(key))))
        for alike in members.values()
    ]
