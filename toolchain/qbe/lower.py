"""Turns mcode into QBE IL: one function, block and value at a time. rules/ has the IL for each operation."""

from itertools import groupby
from typing import Final

from toolchain.errors import InternalError
from toolchain.graph import reverse_postorder
from toolchain.layout.image import Layout
from toolchain.mcode import ir, kinds, ops, unchecked
from toolchain.options import BuildOptions
from toolchain.qbe import il
from toolchain.qbe.builder import Comparison, Decision, Join
from toolchain.qbe.context import RULES, Context, Lowered, Unpacked
from toolchain.qbe.fractions import doubles, singles, steps
from toolchain.qbe.fractions.form import NUMERIC, Form, InlineForm, lower_run
from toolchain.qbe.fractions.likely import Doubts, Fractions, doubts_about
from toolchain.qbe.ranges import merge_range_tests
from toolchain.qbe.retests import skip_retests
from toolchain.qbe.rules import calls, integers, kind_tests, numbers, objects, searches, tables, texts  # noqa: F401
from toolchain.qbe.tidy import tidy

# By number model, and whether the target has floating point.
_FORMS: Final[dict[tuple[str, bool], type[Form]]] = {
    ("nan64", True): doubles.Nan64,
    ("f32", True): doubles.F32,
    ("f32", False): singles.Singles,
    ("fixed", True): steps.Steps,
    ("fixed", False): steps.Steps,
}


def lower_program(program: ir.Program, options: BuildOptions) -> il.Module:
    layout = Layout(program, options)
    form = _FORMS[program.numbers, options.target != "gba"]
    lines: dict[il.SourceLine, int] = {}
    doubts = None if issubclass(form, InlineForm) else doubts_about(program.functions)
    module = il.Module()
    module.functions = [_Lowering(source, layout, form, doubts, lines).run() for source in layout.reached_functions()]
    module.data = layout.finish()
    # Only the calls that a trace can stop at take room in the image. The other instructions' lines come after those.
    module.sites += [il.SourceLine(site.file, site.line, site) for site in layout.sites.sites if site is not None]
    for function in module.functions:
        for instr in function.instructions():
            if instr.site < 0:
                instr.site = len(module.sites) + ~instr.site
    module.sites += lines
    return module


class _Lowering:
    def __init__(
        self,
        source: ir.Function,
        layout: Layout,
        form: type[Form],
        doubts: Doubts | None,
        lines: dict[il.SourceLine, int],
    ) -> None:
        self.source = source
        self.lines = lines
        self.context = context = Context(source, layout)
        fractions = Fractions(source, overflow_is_null=layout.word_bytes == 4, doubts=doubts)
        context.fractional = fractions.likely
        context.form = form(context)
        self.unpacked, self.reused = context.form.choose(fractions)
        self.starts: dict[ir.Block, il.Block] = {}
        self._controls = {block.control for block in source.blocks if block.exit is ir.Exit.BRANCH}

    def run(self) -> il.Function:
        context = self.context
        for parameter in self.source.parameters:
            temp = context.function.new_temp(context.value_type, bool(parameter.kinds & kinds.HEAP))
            context.function.parameters.append(temp)
            self._keep(parameter, temp)
        order = reverse_postorder(self.source.blocks[0])
        for block in order:
            self.starts[block] = start = context.new_block(block.weight, block.cold)
            start.phis = [il.Instr("phi", self._declare_phi(phi), [], context.site) for phi in block.phis]
        context.jump(self.starts[order[0]])
        for block in order:
            context.enter(self.starts[block])
            self._lower_block(block)
        tidy(context.function)
        if self.unpacked and skip_retests(context.function):
            tidy(context.function)
        if merge_range_tests(context.function):
            tidy(context.function)
        return context.function

    def _declare_phi(self, phi: ir.Value) -> il.Temp:
        context = self.context
        if phi in self.unpacked:
            temp = context.function.new_temp(context.form.type)
            context.lowered[phi] = Unpacked(temp)
        elif not phi.kinds & ~kinds.LOGICAL and self._is_best_as_flag(phi):
            temp = context.function.new_temp("w")
            context.lowered[phi] = Comparison("ne", temp)
        else:
            context.lowered[phi] = temp = context.new_result(phi)
        return temp

    def _is_best_as_flag(self, phi: ir.Value) -> bool:
        """Unless a logical that is already a word would be turned into a flag, only to be turned back."""
        computed = [_is_test(arg) for arg in phi.args if arg.op not in (ops.CONSTANT, ops.PHI)]
        return any(computed) and (all(computed) or phi in self._controls)

    def _lower_block(self, block: ir.Block) -> None:
        context = self.context
        context.untagged_in_block.clear()
        context.source_block = block
        for phi in block.phis:
            self._keep(phi, context.lowered[phi])
        body, test, negated = self._split_final_test(block)
        if test is not None and test.op is unchecked.STAYS_IN_STEPS:
            body = body[:-1]
        for is_run, values in groupby(body, self.unpacked.__contains__):
            if is_run and isinstance(context.form, InlineForm):
                run = list(values)
                self._move_to(run[0])
                lower_run(context, context.form, run)
            else:
                for value in values:
                    self._keep(value, self._lower_value(value))
        if block.exit is ir.Exit.JUMP:
            self._leave(block, block.succs[0])
        elif block.control is not None and block.exit is ir.Exit.RETURN:
            context.give(context.whole(block.control))
        elif block.control is not None and block.exit is ir.Exit.BRANCH:
            condition = context.condition(block.control) if test is None else self._lower_value(test)
            assert isinstance(condition, Comparison) or callable(condition)
            self._branch(block, condition, negated)

    def _split_final_test(self, block: ir.Block) -> tuple[list[ir.Value], ir.Value | None, bool]:
        """The body without a last test that only the branch uses, that test, and whether the branch negates it."""
        body = block.body
        tested = block.control if block.exit is ir.Exit.BRANCH else None
        for depth, value in enumerate(reversed(body), 1):
            if value is not tested or self.context.uses[value] != 1 or not _is_test(value):
                break
            if value.op is not ops.NOT:
                return body[:-depth], value, depth % 2 == 0
            tested = value.args[0]
        return body, None, False

    def _lower_value(self, value: ir.Value) -> Lowered | Decision | None:
        self._move_to(value)
        if value.op in RULES:
            return RULES[value.op](self.context, value)
        if value.op.c_name is None:
            raise InternalError(f"{self.source.name}: {value.op.name} cannot be lowered")
        return calls.call_primitive(self.context, value)

    def _keep(self, value: ir.Value, lowered: Lowered | Decision | None) -> None:
        context = self.context
        if callable(lowered):
            join = Join(context, "w")
            otherwise = context.new_block(0.5)
            context.require(lowered, otherwise, 0.5)
            join.arrive(1)
            context.enter(otherwise)
            context.lowered[value] = Comparison("ne", join.finish(0))
        elif lowered is not None:
            context.lowered[value] = lowered
            if value in self.reused and not value.kinds & ~NUMERIC:
                context.form.unpack_ahead(value)

    def _move_to(self, value: ir.Value) -> None:
        if value.site is not None and value.site is not self.context.source_site:
            self.context.source_site = value.site
            line = il.SourceLine(value.site.file, value.site.line, value.site)
            self.context.site = ~self.lines.setdefault(line, len(self.lines))

    def _branch(self, block: ir.Block, condition: Comparison | Decision, negated: bool) -> None:
        context = self.context
        # Each edge gets a block, in which the phis' operands can be converted. `tidy` drops those that stay empty.
        edges = [context.new_block(cold=successor.cold) for successor in block.succs]
        context.branch(condition, edges[negated], edges[not negated])
        for edge, successor in zip(edges, block.succs, strict=True):
            edge.weight = min(block.weight, successor.weight)
            context.enter(edge)
            self._leave(block, successor)

    def _leave(self, block: ir.Block, successor: ir.Block) -> None:
        start = self.starts[successor]
        if successor.phis:
            index = successor.preds.index(block)
            for phi, instr in zip(successor.phis, start.phis, strict=True):
                instr.args.append(self._as_phi_operand(phi, phi.args[index]))
        self.context.jump(start)

    def _as_phi_operand(self, phi: ir.Value, operand: ir.Value) -> il.Operand:
        context = self.context
        lowered = context.lowered[phi]
        if isinstance(lowered, Unpacked):
            return context.form.read(operand, phi.kinds)
        if isinstance(lowered, Comparison):
            return context.flag(context.condition(operand))
        return context.whole(operand) if context.type_of(phi) == "l" else context.word(operand)


def _is_test(value: ir.Value) -> bool:
    return value.op.result == kinds.LOGICAL and value.op in RULES
