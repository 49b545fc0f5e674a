"""Choose each record's shape.

A field that a record gains later gets a slot from the start. Where the program cannot tell which keys the record has,
the slot holds what reading it would give; elsewhere it is vacant at first. Fields are ordered so that records which
meet at a use keep a shared field at the same offset. So do the prototypes that meet at a read, each with a copy of what
it inherits. The shape remembers the order that the program must see. Constants are laid out likewise if many shapes
of them meet, or if their copies gain fields.
"""

from collections import Counter
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import ASSET_MARK, Shape
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Value
from toolchain.mcode.primitives.tables import KEY_TEXT, STORED_KEYS
from toolchain.streamline.analysis.origins import COPIED, INSPECTED, KEYED, LISTED, MOST_NAMED_KEYS, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import merge_overlapping
from toolchain.streamline.objects.families import Family, find_families, is_made_inline

MOST_TESTS: Final = 16  # of shapes, at one use
_MOST_RESERVED: Final = 16
_MOST_IN_ORDER: Final = 6  # late fields, where many such records may be kept, or a table is needed as well
_MOST_FILLED: Final = 24  # for what `record(keys)` makes, which would otherwise always have a table
_MOST_IN_COPIES: Final = 12  # the same, if that spares each copy a table: the smallest takes as many words
_MOST_LISTED_WORDS: Final = 128  # so that a field's position, doubled, fits in a byte
_MOST_SHARED: Final = 16  # fields, for records that meet at a computed key to have them all
_MANY_SHAPES: Final = 4
_MOST_ROM_SLOTS: Final = 16_384  # of the constants that meet
_FEW_RECORDS: Final = 64  # from one literal: these may have a slot for each key that is named
_ORDER_SHOWS: Final = INSPECTED | LISTED
_BY_NAME: Final = (ops.GET_FIELD, ops.GET_METHOD, ops.SET_FIELD)
_ACCESSES: Final = _BY_NAME + ops.KEYED


def choose_layouts(solver: Solver, held: int) -> dict[Origin, Shape]:
    """`held` has the origins that other objects may hold."""
    layouts = {origin: origin.shape for origin in solver.origins.all if origin.shape}
    made_rarely = {
        value
        for function in solver.results
        for block in function.blocks
        if function.weight * block.weight <= _FEW_RECORDS
        for value in block.body
        if value.op is ops.NEW_RECORD
    }
    free: dict[Origin, list[str]] = {}
    for origin, shape in layouts.items():
        is_asset = ASSET_MARK in shape.keys  # a copy of one, which C reads by position
        if origin.maker and not (origin.marks & COPIED or is_asset) and is_made_inline(solver, origin.maker):
            is_dictionary = origin.contents.fact.kinds and not shape.keys
            gained = [key for key in origin.written if key not in shape.keys and not is_dictionary]
            is_costly = origin.bit & held or origin.contents.fact.kinds or len(gained) > MOST_NAMED_KEYS
            most = _MOST_IN_ORDER if origin.marks & _ORDER_SHOWS else _MOST_RESERVED
            if origin.maker.site and origin.maker.site.is_library and not shape.keys and len(gained) <= _MOST_FILLED:
                most = _MOST_FILLED
            most = most if is_costly and origin.maker not in made_rarely else MOST_NAMED_KEYS
            free[origin] = [*shape.keys, *gained[:most]]
    varied = _varied(solver)
    families = [each for met in find_families(solver) if _are_worth_slots(solver, met, held, varied) for each in met]
    kin = {origin: family.members for family in families for origin in family.members}
    free |= {origin: [*layouts[origin].keys, *family.gained] for family in families for origin in family.members}
    together = [family.bits for family in families]
    candidates = sum(origin.bit for origin in free)
    inherited = _inherited_reads(solver, candidates)
    for prototypes, key in inherited:
        for origin in solver.origins.listed(prototypes):
            has_room = origin not in kin and len(free[origin]) < _MOST_RESERVED
            if key not in free[origin] and has_room and _can_copy_down(solver, origin, key):
                free[origin] = [*free[origin], key]
    for group in _groups(solver, candidates, [*_meetings(solver, ops.KEYED), *together])[:-1]:
        _share_keys(group, free, _MOST_SHARED)
    constants = Counter(
        each for origins in solver.origins.of_static.values() for each in solver.origins.listed(origins)
    )
    meetings = [*_meetings(solver, _ACCESSES), *(prototypes for prototypes, _ in inherited), *together]
    for group in _groups(solver, candidates, meetings):
        if group and not any(origin.in_heap for origin in group):
            _share_keys(group, free, min(MOST_NAMED_KEYS, _MOST_ROM_SLOTS // sum(constants[each] for each in group)))
        popularity = Counter(key for origin in group for key in free[origin])
        rank = {key: index for index, (key, _) in enumerate(popularity.most_common())}
        for origin in group:
            ranked = tuple(sorted(free[origin], key=rank.__getitem__))
            layouts[origin] = _layout(solver, kin.get(origin, [origin]), layouts[origin], ranked)
    solver.program.layouts = {
        record: layouts[origin]
        for record, origins in solver.origins.of_static.items()
        for origin in solver.origins.listed(origins & candidates)
    }
    return layouts


def _share_keys(group: list[Origin], free: dict[Origin, list[str]], most: int) -> None:
    keys = list(dict.fromkeys(key for origin in group for key in free[origin]))
    if len(keys) <= most and len({origin.shape.has_prototype for origin in group if origin.shape}) == 1:
        free |= dict.fromkeys(group, keys)


def _varied(solver: Solver) -> int:
    """The origins that come to some access with those of several other shapes."""
    records, found = solver.origins.of_kind[k.RECORD], 0
    accesses = (node for value, node in solver.nodes.items() if value.op in _ACCESSES and not _has_listed_key(value))
    for origins in {node.args[0].fact.origins & records for node in accesses}:
        if origins & ~found and len({each.shape for each in solver.origins.listed(origins)}) >= _MANY_SHAPES:
            found |= origins
    return found


def _has_listed_key(access: Value) -> bool:
    """As in a loop over `array(r)`, which can go by position while the fields lie as they are written."""
    key = access.args[1].args[0] if access.args[1].op is KEY_TEXT else access.args[1]
    if key.op is not ops.GET_INDEX or key.args[0].op not in (ops.KEYS, STORED_KEYS):
        return False
    listed, record = key.args[0].args[0], access.args[0]
    return listed is record or (listed.op is record.op is ops.GET_FIELD and listed.args[1].aux == record.args[1].aux)


def _are_worth_slots(solver: Solver, met: list[Family], held: int, varied: int) -> bool:
    """Constants are mostly left as they are written."""
    is_needed = any(each.gained or each.bits & varied or not each.bits & ~solver.origins.in_heap for each in met)
    return is_needed and all(_has_room(each, held) for each in met)


def _has_room(family: Family, held: int) -> bool:
    made = family.members[0].shape
    assert made
    is_few = len(family.gained) <= (_MOST_IN_COPIES if family.bits & held else _MOST_RESERVED)
    return is_few and made.words + len(family.gained) <= _MOST_LISTED_WORDS


def _layout(solver: Solver, kin: list[Origin], made: Shape, keys: tuple[str, ...]) -> Shape:
    shows_order = any(each.marks & _ORDER_SHOWS for each in kin)
    if shows_order or any(each.marks & COPIED for each in kin):  # a copy takes its order from its source's shape
        early = made.keys
    else:
        early = tuple(
            key for key in keys if all(each.always_has(key) or _can_reserve(solver, each, key) for each in kin)
        )
    layout = made._replace(keys=keys)
    if early == keys:
        return layout
    # A byte for each late key, and one for their number.
    gains = any(key not in early for each in kin for key in each.written)
    is_listed = shows_order and gains and all(_can_list_order(each, layout, early) for each in kin)
    order_words = (len(keys) - len(early)) // 4 + 1 if is_listed else 0
    return layout._replace(order=early, keeps_order=shows_order, order_words=order_words)


def _can_list_order(origin: Origin, layout: Shape, early: tuple[str, ...]) -> bool:
    if origin.contents.fact.kinds or any(map(origin.may_lose, early)):
        return False
    return set(origin.written) <= set(layout.keys) and layout.words <= _MOST_LISTED_WORDS


def _can_reserve(solver: Solver, origin: Origin, key: str) -> bool:
    """A reserved slot starts with what the prototype gives, so that must never change."""
    if origin.marks & KEYED:
        return False
    links = solver.origins.among(origin.prototype.fact, k.RECORD)
    for link in links:
        if link.in_heap and (key in link.written or link.contents.fact.kinds or link.marks & KEYED):
            return False
        links += [each for each in solver.origins.among(link.prototype.fact, k.RECORD) if each not in links]
    return True


def _inherited_reads(solver: Solver, candidates: int) -> list[tuple[int, str]]:
    """The prototypes that meet at each read of an inherited field, where they are several and give unlike results."""
    if (solver.origins.prototypes() & candidates).bit_count() < 2:
        return []
    reads = {
        (node.args[0].fact.origins, value.args[1].aux): None
        for value, node in solver.nodes.items()
        if value.op in ops.FIELD_READS and not solver.origins.constant_in(node.fact)
    }
    found: dict[tuple[int, str], None] = {}
    for receivers, key in reads:
        prototypes = 0
        for origin in solver.origins.listed(receivers):
            if not origin.always_has(key) and key not in origin.written:
                prototypes |= origin.prototype.fact.origins & candidates
        if prototypes.bit_count() > 1:
            found[prototypes, key] = None
    return list(found)


def _can_copy_down(solver: Solver, origin: Origin, key: str) -> bool:
    return not (origin.marks & _ORDER_SHOWS or origin.contents.fact.kinds) and _can_reserve(solver, origin, key)


def _meetings(solver: Solver, accesses: tuple[Op, ...]) -> list[int]:
    return [node.args[0].fact.origins for value, node in solver.nodes.items() if value.op in accesses]


def _groups(solver: Solver, candidates: int, meetings: list[int]) -> list[list[Origin]]:
    """Split the candidates into sets that never meet. The last set comes to no meeting."""
    groups = merge_overlapping([origins & candidates for origins in meetings])
    return [solver.origins.listed(group) for group in (*groups, candidates & ~sum(groups))]
