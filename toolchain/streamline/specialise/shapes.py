"""Tell apart the records of several origins at run time, by their shapes or, for constants, their addresses."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Marker
from toolchain.mcode.ir import Block, Value, constant
from toolchain.streamline.analysis.origins import DELETED, IS_KEY, Origin
from toolchain.streamline.edit import Fallback
from toolchain.streamline.objects.layouts import MOST_TESTS
from toolchain.streamline.specialise.context import Specialiser

Plan = TypeVar("Plan", bound=Hashable)


def may_spill(context: Specialiser, origin: Origin) -> bool:
    """Whether some of its keys may be in a table."""
    if not origin.in_heap:
        return False
    if origin.contents.fact.kinds:
        return True
    layout = context.knowledge.layouts[origin]
    return any(key not in layout.keys or (origin.may_lose(key) and not layout.is_late(key)) for key in origin.written)


def has_fixed_keys(context: Specialiser, origin: Origin) -> bool:
    if not origin.in_heap:
        return True
    loses_keys = origin.marks & DELETED or origin.deleted
    return not (
        loses_keys or may_spill(context, origin) or any(map(context.knowledge.layouts[origin].is_late, origin.written))
    )


def never_has_table(context: Specialiser, origin: Origin) -> bool:
    if origin.in_heap and (origin.marks & IS_KEY or may_spill(context, origin)):
        return False
    if has_fixed_keys(context, origin):
        return True
    layout = context.knowledge.layouts[origin]
    return bool(layout.order_words) or not layout.keeps_order


def may_be_vacant(context: Specialiser, origin: Origin, key: str) -> bool:
    """Whether the shape has a slot for the key, which may hold Marker.DELETED."""
    layout = context.knowledge.layouts.get(origin)
    return bool(layout and key in layout.keys and (origin.may_lose(key) or layout.is_late(key)))


def is_filled_in_order(context: Specialiser, origin: Origin, key: str) -> bool:
    """Whether the runtime must see to it when the key's slot is filled or emptied."""
    return may_be_vacant(context, origin, key) and context.knowledge.layouts[origin].keeps_order


def require_occupied(context: Specialiser, loaded: Value, vacant: Fallback) -> None:
    loaded.kinds |= k.MARKER
    vacant.require(context.emit(ops.SAME, [loaded, constant(Marker.DELETED)]), expected=False)


def dispatch(
    context: Specialiser,
    record: Value,
    plans: dict[Origin, Plan | None],
    carry_out: Callable[[Plan, list[Origin]], Value | None],
    generic: Callable[[], Value | None],
    reason: str,
    always: bool = False,
) -> Value | None:
    """Emit each origin's plan behind a test, and `generic` for the records that have none or that no test finds."""
    origins = list(plans)
    first = plans[origins[0]]
    if first is not None and all(plan == first for plan in plans.values()):
        return carry_out(first, origins)
    cases, complete = _cases(context, plans)
    untested = cases.pop() if complete else None
    too_many = sum(len(groups) for _, groups in cases) > MOST_TESTS
    if too_many or not complete:
        context.remark(reason)
    if too_many or not (always or context.guards_pay) or any(origin.shape is None for origin in origins):
        return generic()
    arms: list[tuple[Block, Value | None]] = []
    for plan, groups in cases:
        found = context.new_block(share=1 / (len(cases) + 1))
        for group in groups:
            if len(group) == 1 and group[0].constant:
                test = context.emit(ops.SAME, [record, constant(group[0].constant)])
            else:
                is_plain = all(never_has_table(context, origin) for origin in group)
                op = unchecked.HAS_SHAPE if is_plain else unchecked.WAS_MADE_AS
                test = context.emit(op, [record], context.knowledge.layouts[group[0]])
            context.continue_if(test, found, expected=False)
        onward, context.block = context.block, found
        result = carry_out(plan, [origin for group in groups for origin in group])
        arms.append((context.block, result))
        context.block = onward
    result = carry_out(untested[0], [origin for group in untested[1] for origin in group]) if untested else generic()
    return context.merge([*arms, (context.block, result)])


def _cases(
    context: Specialiser, plans: dict[Origin, Plan | None]
) -> tuple[list[tuple[Plan, list[list[Origin]]]], bool]:
    """Each plan with its groups of origins, one test a group and fewest first; and whether that covers them all."""
    by_shape: dict[object, list[Origin]] = {}
    for origin in plans:
        by_shape.setdefault(context.knowledge.layouts.get(origin), []).append(origin)
    cases: dict[Plan, list[list[Origin]]] = {}
    complete = True
    for group in by_shape.values():
        plan = plans[group[0]]
        if plan is not None and all(plans[origin] == plan for origin in group):  # they all pass the same test
            cases.setdefault(plan, []).append(group)
        else:
            complete = False
    return sorted(cases.items(), key=lambda case: len(case[1])), complete
