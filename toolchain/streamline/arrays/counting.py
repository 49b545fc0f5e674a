"""Never make `array(n, i => from + i)`, which is how a program spells a range, if it is only read within its bounds.

Needs: the facts that folding used.  Keeps: SSA.
"""

from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.analysis.bounds import is_sure_element
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Replacements, Use, find_uses, keep_only_edge, remove_replaced
from toolchain.streamline.loops.counted import is_library_step
from toolchain.streamline.tidy import tidy


def drop_counting_arrays(solver: Solver, function: Function) -> None:
    fills = [(block, value) for block in function.blocks for value in block.body if _stores_count(solver, value)]
    if not fills:
        return
    uses = find_uses(function)
    replacements: Replacements = {}
    for block, fill in fills:
        array, counter, element = fill.args
        reads = [(home, user) for home, user in uses[array] if user and _is_sure_read(solver, user, array)]
        if len(reads) + 1 != len(uses[array]) or not _does_nothing_else(block, fill, uses):
            continue
        for home, read in reads:
            if read.op is ops.LENGTH:
                replacements[read] = array.args[0]
            elif element is counter:
                replacements[read] = read.args[1]
            else:
                terms = [read.args[1] if arg is counter else arg for arg in element.args]
                total = replacements[read] = Value(element.op, terms, site=read.site)
                total.kinds = read.kinds
                home.body.insert(home.body.index(read), total)
        header = block.preds[0]
        keep_only_edge(header, header.succs[1])
    remove_replaced(function, replacements)
    tidy(function)


def drop_empty_loops(function: Function) -> None:
    """Folding leaves one where the library checks elements whose kinds are known."""
    idle = [block.preds[0] for block in function.blocks if _only_counts(block)]
    uses = find_uses(function) if idle else {}
    for header in idle:
        if len(uses[header.phis[0]]) == 2:  # by the test and the step
            keep_only_edge(header, header.succs[1])
    if idle:
        tidy(function)


def _only_counts(latch: Block) -> bool:
    if len(latch.body) != 1 or len(latch.preds) != 1 or latch.preds != latch.succs:
        return False
    (header,), (step,) = latch.preds, latch.body
    is_bare = header.succs[0] is latch and header.body == [header.control] and len(header.phis) == 1
    return is_bare and is_library_step(step)


def _stores_count(solver: Solver, fill: Value) -> bool:
    if (
        fill.op is not ops.INIT_ELEMENT
        or fill.args[0].op is not ops.BLANK_ARRAY
        or not (fill.site and fill.site.is_library)
    ):
        return False
    _, counter, element = fill.args
    if element.op is ops.ADD and counter in element.args and element in solver.nodes:
        return not any(arg.fact.kinds & ~ops.NUMERIC for arg in solver.nodes[element].args)
    return element is counter


def _is_sure_read(solver: Solver, user: Value, array: Value) -> bool:
    return user.op is ops.LENGTH or (user.args[0] is array and is_sure_element(solver, user))


def _does_nothing_else(block: Block, fill: Value, uses: dict[Value, list[Use]]) -> bool:
    """Whether the block is the whole body of a loop that only fills the array."""
    if len(block.preds) != 1 or block.preds != block.succs:
        return False
    (header,) = block.preds
    _, counter, element = fill.args
    if header.succs[0] is not block or header.phis != [counter]:
        return False
    step = counter.args[header.preds.index(block)]
    own = {counter, element, fill, step, header.control}
    if header.body != [header.control] or not own.issuperset(block.body):
        return False
    if element is not counter and step in element.args:
        return False
    return all(user in own for value in (counter, element, step) for _, user in uses[value])
