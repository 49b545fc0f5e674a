"""Note the order in which a record gains its late fields, where the program can tell."""

from typing import NamedTuple

from toolchain.mcode import unchecked
from toolchain.mcode.ir import Value
from toolchain.mcode.primitives.tables import ADD_LATE_KEY
from toolchain.streamline.analysis.origins import Origin
from toolchain.streamline.edit import Fallback
from toolchain.streamline.specialise.context import Specialiser
from toolchain.streamline.specialise.shapes import has_fixed_keys, require_occupied


class Store(NamedTuple):
    record: Value
    word: Value
    origins: list[Origin]
    keys: list[str]  # that the word may be for


def are_all_noted(context: Specialiser, origins: list[Origin], keys: list[str]) -> bool:
    """Whether every slot that they have for these keys is late, and is listed once it is filled."""
    layouts = [context.knowledge.layouts[origin] for origin in origins if origin.in_heap]
    return all(each.keeps_order and each.is_late(key) for each in layouts for key in keys if key in each.keys)


def note_if_vacant(context: Specialiser, store: Store, loaded: Value, generic: Fallback) -> None:
    """What must come before a store, given what the slot holds. The runtime does it if the origins do not agree how."""
    if (first_word := _place_of_order(context, store)) and not context.knowledge.for_interpreter:
        op, aux = unchecked.LIST_LATE_KEY, first_word
    elif are_all_noted(context, store.origins, store.keys):
        op, aux = ADD_LATE_KEY, 0
    else:
        return require_occupied(context, loaded, generic)
    vacant = Fallback(context, lambda: context.emit(op, [store.record, store.word], aux or None), cold=False)
    require_occupied(context, loaded, vacant)
    vacant.join(None)


def _place_of_order(context: Specialiser, store: Store) -> int:
    """The word at which each of the records lists its late keys, or zero."""
    layouts = [context.knowledge.layouts[origin] for origin in store.origins if not has_fixed_keys(context, origin)]
    places = {each.order_words and each.words - each.order_words for each in layouts}
    return places.pop() if len(places) == 1 else 0
