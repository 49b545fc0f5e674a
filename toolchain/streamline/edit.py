"""The edits that passes share: replacing values, copying code, and rebuilding a function value by value."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Final, NamedTuple

from toolchain.graph import reached_from
from toolchain.mcode import ops
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Block, Exit, Function, Site, Value, constant

COLD_SHARE: Final = 0.001  # of its guard's weight, for a slow path

Replacements = dict[Value, Value]


def resolve(value: Value, replacements: Replacements) -> Value:
    final = value
    while final in replacements:
        final = replacements[final]
    while value in replacements:  # shorten the chain, or long ones would cost their square
        replacements[value], value = final, replacements[value]
    return final


def substitute(function: Function, replacements: Replacements) -> None:
    """Make every use of a replaced value use its replacement."""
    if not replacements:
        return
    for value in function.values():
        for arg in value.args:
            if arg in replacements:
                value.args = [resolve(each, replacements) if each in replacements else each for each in value.args]
                break
    for block in function.blocks:
        if block.control in replacements:
            block.control = resolve(block.control, replacements)


def remove_replaced(function: Function, replacements: Replacements) -> None:
    """As `substitute`, and take the replaced operations out."""
    for block in function.blocks:
        block.body = [value for value in block.body if value not in replacements]
    substitute(function, replacements)


class Use(NamedTuple):
    block: Block  # for a phi's operand, the predecessor
    user: Value | None  # None for the block's control

    def position(self) -> int:
        """In its block. A phi takes its operand as the block is left."""
        return self.block.body.index(self.user) if self.user and self.user.op is not ops.PHI else len(self.block.body)


def find_uses(function: Function) -> defaultdict[Value, list[Use]]:
    uses: defaultdict[Value, list[Use]] = defaultdict(list)
    for block in function.blocks:
        for phi in block.phis:
            for pred, arg in zip(block.preds, phi.args, strict=True):
                uses[arg].append(Use(pred, phi))
        for value in block.body:
            use = Use(block, value)
            for arg in value.args:
                uses[arg].append(use)
    for block in function.blocks:
        if block.control:
            uses[block.control].append(Use(block, None))
    return uses


def count_uses(function: Function) -> dict[Value, int]:
    used = [block.control for block in function.blocks if block.control]
    for value in function.values():
        used += value.args
    return dict(Counter(used))


def is_null(value: Value) -> bool:
    return value.op is ops.CONSTANT and value.aux is None


def merges_with_null(user: Value, value: Value) -> bool:
    """As the library's result does, for arguments that may be unsuitable."""
    return user.op is ops.PHI and all(arg is value or is_null(arg) for arg in user.args)


def homes_in(function: Function) -> dict[Value, Block]:
    return {value: block for block in function.blocks for value in block.phis + block.body}


def operations_in(blocks: Iterable[Block]) -> list[Value]:
    """Their values, phis apart."""
    return [value for block in blocks for value in block.body]


def size_of(function: Function) -> int:
    return sum(len(block.body) + (block.exit is Exit.BRANCH) for block in function.blocks)


def loop_heads(function: Function) -> set[Block]:
    """The blocks that a back edge enters. The function's blocks must be in reverse postorder, as tidy leaves them."""
    heads = set()
    passed = set()
    for block in function.blocks:
        passed.add(block)
        for successor in block.succs:
            if successor in passed:
                heads.add(successor)
    return heads


def blocks_after(start: Block, home: Block) -> set[Block]:
    """Those that can follow a block before a value's home makes it afresh."""
    return reached_from([start], lambda block: (each for each in block.succs if each is not home))


def padded(args: list[Value], count: int) -> list[Value]:
    return args[:count] + [constant(None) for _ in range(count - len(args))]


def new_phi(args: list[Value]) -> Value:
    phi = Value(ops.PHI, args)
    if args:
        phi.kinds = 0
        for arg in args:
            phi.kinds |= arg.kinds
    return phi


def only_input(phi: Value, replacements: Replacements) -> Value | None:
    """The one value, itself aside, that a phi merges."""
    only = None
    for arg in phi.args:
        if arg in replacements:
            arg = resolve(arg, replacements)
        if arg is phi or arg is only:
            continue
        if only is not None and not same_constant(arg, only):
            return None
        only = arg
    return only


def same_constant(left: Value, right: Value) -> bool:
    return left.op is right.op is ops.CONSTANT and left.kinds == right.kinds and left.aux == right.aux


def identity(value: Value) -> object:
    """Equal for values that are certainly the same."""
    return (value.kinds, value.aux) if value.op is ops.CONSTANT else value


def block_like(model: Block) -> Block:
    block = Block()
    block.weight, block.cold = model.weight, model.cold
    return block


def remove_edge(source: Block, target: Block) -> None:
    """Forget `source` as a predecessor. The caller changes its exit."""
    index = target.preds.index(source)
    del target.preds[index]
    for phi in target.phis:
        del phi.args[index]


def keep_only_edge(block: Block, kept: Block | None) -> None:
    """Make the block jump to one of its successors, or stop."""
    for successor in block.succs:
        if successor is not kept:
            remove_edge(block, successor)
    block.exit, block.control, block.succs = (Exit.JUMP, None, [kept]) if kept else (Exit.STOP, None, [])


def move_exit(source: Block, target: Block) -> None:
    target.exit, target.control, target.succs = source.exit, source.control, source.succs
    for successor in target.succs:
        successor.preds[successor.preds.index(source)] = target
    source.exit, source.control, source.succs = Exit.STOP, None, []


def split_edge(function: Function, source: Block, target: Block) -> Block:
    middle = block_like(source if source.weight < target.weight else target)
    middle.exit, middle.preds, middle.succs = Exit.JUMP, [source], [target]
    source.succs[source.succs.index(target)] = middle
    target.preds[target.preds.index(source)] = middle
    function.blocks.append(middle)
    return middle


def copy_blocks(
    blocks: Iterable[Block], values: Replacements, move_site: Callable[[Site], Site] | None = None
) -> dict[Block, Block]:
    """Copy blocks, adding their values' copies to `values`. Edges and operands that lead outside still do."""
    copies = {block: block_like(block) for block in blocks}
    made = []
    for block, copy in copies.items():
        for originals, targets in ((block.phis, copy.phis), (block.body, copy.body)):
            for value in originals:
                site = move_site(value.site) if move_site and value.site else value.site
                values[value] = twin = Value(value.op, value.args, value.aux, site)
                twin.kinds = value.kinds
                targets.append(twin)
            made += targets
    for twin in made:
        twin.args = [values.get(arg, arg) for arg in twin.args]
    for block, copy in copies.items():
        copy.exit = block.exit
        copy.control = block.control and values.get(block.control, block.control)
        copy.preds = [copies.get(pred, pred) for pred in block.preds]
        copy.succs = [copies.get(successor, successor) for successor in block.succs]
    return copies


def copy_function(function: Function, values: Replacements | None = None) -> Function:
    """`values` gains each value's copy."""
    copy = Function(function.name, function.arity, function.site)
    copy.has_go = function.has_go
    values = {} if values is None else values
    values.update(zip(function.parameters, copy.parameters, strict=True))
    copy.blocks = list(copy_blocks(function.blocks, values).values())
    return copy


class _SiteMover:
    def __init__(self, call: Site | None, moved: dict[Site, Site]) -> None:
        self.call = call
        self.moved = moved

    def move(self, site: Site) -> Site:
        if not (moved := self.moved.get(site)):
            outer = self.move(site.inlined_at) if site.inlined_at else self.call
            moved = self.moved[site] = Site(*site[:5], outer, site.function_line)
        return moved


def copy_for_call(
    call: Value, callee: Function, block: Block, values: Replacements, sites: dict[Site, Site] | None = None
) -> list[Block]:
    """The callee's blocks, to stand in for a call in that block. `values` gains each value's copy.

    The callee's sites come to lie inside the call's, but for those that `sites` replaces.
    """
    values.update(zip(callee.parameters, call.args, strict=True))
    copies = list(copy_blocks(callee.blocks, values, _SiteMover(call.site, sites or {}).move).values())
    for copy in copies:
        copy.weight *= block.weight
        copy.cold |= block.cold
    return copies


class Rewriter:
    """Rebuilds a function. For each value a rule emits what stands for it, branches included, and gives its result."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.replacements: Replacements = {}
        self.original = self.block = function.blocks[0]  # the block being read, and the one being written
        self.site: Site | None = None

    def rewrite(self, rule: Callable[[Value], Value | None]) -> None:
        for original in list(self.function.blocks):
            body, original.body = original.body, []
            ending = original.exit, original.control, original.succs
            self.original = self.block = original
            for value in body:
                self.site = value.site
                result = rule(value)
                if result is not None and result is not value:
                    self.replacements[value] = result
            if self.block is not original:
                self.block.exit, self.block.control, self.block.succs = ending
                for successor in self.block.succs:
                    successor.preds[successor.preds.index(original)] = self.block
        substitute(self.function, self.replacements)

    def keep(self, value: Value) -> Value:
        self.block.body.append(value)
        return value

    def emit(self, op: Op, args: list[Value], aux: Any = None, kinds: int | None = None) -> Value:
        value = Value(op, args, aux, self.site)
        if kinds is not None:
            value.kinds = kinds
        return self.keep(value)

    def new_block(self, cold: bool = False, share: float = 1.0) -> Block:
        block = block_like(self.block)
        block.cold |= cold
        block.weight *= COLD_SHARE if cold else share
        self.function.blocks.append(block)
        return block

    def continue_if(self, condition: Value, otherwise: Block, expected: bool = True) -> None:
        onward = self.new_block()
        if expected:
            self.block.branch(condition, onward, otherwise)
        else:
            self.block.branch(condition, otherwise, onward)
        self.block = onward

    def start_loop(self, first: Value) -> Value:
        """Go on in the header of a new loop. Gives its counter."""
        header = self.new_block()
        self.block.jump(header)
        self.block = header
        header.phis.append(new_phi([first]))
        return header.phis[0]

    def go_round(self, header: Block, step: Op = ops.ADD, after: Value | None = None) -> None:
        """The counter takes one step, from where it is unless another value is given."""
        counter = header.phis[0]
        counter.args.append(self.emit(step, [after or counter, constant(1)]))
        counter.kinds |= counter.args[-1].kinds
        self.block.jump(header)

    def merge(self, arms: list[tuple[Block, Value | None]]) -> Value | None:
        """Go on where the arms meet, with whichever result was computed."""
        if len(arms) == 1:
            self.block, result = arms[0]
            return result
        self.block = block_like(self.original)
        self.function.blocks.append(self.block)
        for block, _ in arms:
            block.jump(self.block)
        results = [result for _, result in arms if result is not None]
        if len(results) < len(arms) or not results:
            return None
        self.block.phis.append(new_phi(results))
        return self.block.phis[0]

    def splice(self, call: Value, callee: Function, sites: dict[Site, Site] | None = None) -> Value | None:
        """Emit the callee's body in place of the call."""
        copies = copy_for_call(call, callee, self.original, {}, sites)
        self.function.blocks += copies
        self.block.jump(copies[0])
        return self.merge([(copy, copy.control) for copy in copies if copy.exit is Exit.RETURN])


class Fallback:
    """The one slow path that the guards of an operation share. `make` emits it; if it `fails`, it never comes back."""

    def __init__(
        self, rewriter: Rewriter, make: Callable[[], Value | None], fails: bool = False, cold: bool = True
    ) -> None:
        self.rewriter = rewriter
        self.make = make
        self.fails = fails
        self.cold = cold
        self.start: Block | None = None
        self.arms: list[tuple[Block, Value | None]] = []

    def require(self, condition: Value, expected: bool = True) -> None:
        rewriter = self.rewriter
        if self.start is None:
            fast = rewriter.block
            self.start = rewriter.block = rewriter.new_block(self.cold, share=0.3)
            result = self.make()
            if not self.fails:
                self.arms.append((rewriter.block, result))
            rewriter.block = fast
        rewriter.continue_if(condition, self.start, expected)

    def join(self, result: Value | None) -> Value | None:
        return self.rewriter.merge([(self.rewriter.block, result), *self.arms])
