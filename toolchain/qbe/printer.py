"""Prints a module as text that upstream qbe accepts, with a shadow stack for roots and traces.

A function that makes a traced call has a PitFrame (see runtime/c/host/frames.c). Before each such call it points the
frame at a PitCall, which gives the site and the slots that hold live pointers. shadow_stack.py plans those slots.

qbe builds SSA form for itself, so the text assigns a temporary as often as it likes, and has no phis.
"""

from collections.abc import Iterator
from typing import Final

from toolchain.layout.encoding import signed
from toolchain.qbe.il import Block, Call, Data, Function, Instr, Item, Jump, Module, Operand, SourceLine, Symbol, Temp
from toolchain.qbe.naming import name_temporaries
from toolchain.qbe.shadow_stack import ShadowFrame

# Byte offsets in a PitFrame.
_CALL_OFFSET: Final = 8
_ROOTS_OFFSET: Final = 16

_WORD_MIN: Final = -(1 << 31)
_WORD_MAX: Final = (1 << 31) - 1
_BYTES_PER_LINE: Final = 32
# qbe 1.2 aborts if an edge needs over 64 moves. So the operands of a block's later phis go through memory.
_MOST_COPIED_PHIS: Final = 16


def print_module(module: Module, value_bytes: int) -> str:
    names = {function.name for function in module.functions}
    lines: list[str] = []
    for function in module.functions:
        lines += _FunctionPrinter(function, names, module.sites, value_bytes).print()
    for data in module.data:
        lines += _print_data(data)
    return "\n".join(lines)


def _print_data(data: Data) -> Iterator[str]:
    section = "" if data.writable else 'section ".rodata" '
    yield f"{'export ' if data.exported else ''}{section}data ${data.name} = align 8 {{"
    for item in data.items:
        if isinstance(item, Item):
            value = item.value
            spelled = f"${value.name} + {value.offset}" if isinstance(value, Symbol) else value
            yield f"\t{item.type} {spelled},"
        elif isinstance(item, bytes):
            for start in range(0, len(item), _BYTES_PER_LINE):
                yield f"\tb {' '.join(map(str, item[start : start + _BYTES_PER_LINE]))},"
        else:
            yield f"\tz {item},"
    yield "}\n"


def _is_long(instr: Instr) -> bool:
    return instr.result is not None and instr.result.type == "l"


class _FunctionPrinter:
    def __init__(self, function: Function, pit_functions: set[str], sites: list[SourceLine], value_bytes: int) -> None:
        self.function = function
        self.pit_functions = pit_functions
        self.sites = sites
        self.value_bytes = value_bytes
        self.value_type = "l" if value_bytes == 8 else "w"
        self.lines: list[str] = []
        self.names = name_temporaries(function)
        self.scratch_count = 0  # of those that the current instruction has used
        self.calls = [(block, instr) for block in function.blocks for instr in block.body if isinstance(instr, Call)]
        self.frame = ShadowFrame(function)
        self.call_table = f"{function.name}.calls"
        # A function whose traced calls are all on slow paths links its frame only around those calls.
        self.linked_throughout = any(call.traced and not block.cold for block, call in self.calls)

    def print(self) -> list[str]:
        function = self.function
        parameters = ", ".join(f"{temp.type} {self.names[temp]}" for temp in function.parameters)
        site = self.sites[function.site]
        self.lines += [f"# {site.file!a}, line {site.line}"]
        self.lines += [f"function {function.result_type} ${function.name}({parameters}) {{", "@start"]
        self._prologue()
        for block in function.blocks:
            self._block(block)
        self.lines.append("}\n")
        if self.frame.call_table:
            self.lines += _print_data(Data(self.call_table, [bytes(self.frame.call_table)]))
        return self.lines

    def _prologue(self) -> None:
        callees = [call.args[0] for _, call in self.calls]
        may_recurse = any(not isinstance(callee, Symbol) or callee.name in self.pit_functions for callee in callees)
        if may_recurse or any(call.traced for _, call in self.calls):
            self._line(f"%frame =l alloc8 {_ROOTS_OFFSET + self.frame.slot_count * self.value_bytes}")
        if (crowd := max(len(block.phis) for block in self.function.blocks) - _MOST_COPIED_PHIS) > 0:
            # They are read through another name for the address, or qbe would turn them back into phis.
            self._line(f"%crowd_in =l alloc8 {8 * crowd}")
            self._line("%crowd_out =l or %crowd_in, 0")
        if may_recurse:
            limit = self._scratch("l", "loadl $pit_stack_limit")
            self._line(f"jnz {self._scratch('w', f'cultl %frame, {limit}')}, @overflow, @enough")
            self.lines.append("@overflow")
            self._line(f"call $pit_stack_exhausted(w {self.function.site})")
            self._line("hlt")
            self.lines.append("@enough")
        if self.linked_throughout:
            self._link()
        for parameter in self.function.parameters:
            if parameter in self.frame.homes:
                self._save(parameter, self.frame.homes[parameter])

    def _link(self) -> None:
        self._line(f"storel {self._scratch('l', 'loadl $pit_frame')}, %frame")
        self._line("storel %frame, $pit_frame")

    def _unlink(self) -> None:
        self._line(f"storel {self._scratch('l', 'loadl %frame')}, $pit_frame")

    def _block(self, block: Block) -> None:
        self.lines.append(f"@b{block.id}")
        for index, phi in enumerate(block.phis):
            assert phi.result is not None
            type = phi.result.type
            is_copied = index < _MOST_COPIED_PHIS
            self._assign(phi, f"copy %in{index}.{type}" if is_copied else f"load{type} {self._in_crowd('out', index)}")
        for instr in block.body:
            self.scratch_count = 0
            if isinstance(instr, Call):
                self._call(instr)
            else:
                self._instruction(instr)
        if block.jump is Jump.JMP:
            self._edge(block, block.succs[0])
        elif block.jump is Jump.HLT or block.operand is None:
            self._line("hlt")
        elif block.jump is Jump.RET:
            if self.linked_throughout:
                self._unlink()
            self._line(f"ret {self._operand(block.operand)}")
        else:
            labels = [f"@b{block.id}.{target.id}" if target.phis else f"@b{target.id}" for target in block.succs]
            self._line(f"jnz {self._operand(block.operand)}, {labels[0]}, {labels[1]}")
            for label, target in zip(labels, block.succs, strict=True):
                if target.phis:
                    self.lines.append(label)
                    self._edge(block, target)

    def _edge(self, block: Block, target: Block) -> None:
        index = target.preds.index(block) if target.phis else 0
        for number, phi in enumerate(target.phis):
            assert phi.result is not None
            type, operand = phi.result.type, self._value(phi.args[index])
            if number < _MOST_COPIED_PHIS:
                self._line(f"%in{number}.{type} ={type} copy {operand}")
            else:
                self._line(f"store{type} {operand}, {self._in_crowd('in', number)}")
        self._line(f"jmp @b{target.id}")

    def _in_crowd(self, side: str, phi_index: int) -> str:
        return self._scratch("l", f"add %crowd_{side}, {8 * (phi_index - _MOST_COPIED_PHIS)}")

    def _call(self, call: Call) -> None:
        saved = self.frame.saved(call)
        if call.traced:
            if not self.linked_throughout:
                self._link()
            description = self._operand(Symbol(self.call_table, self.frame.describe(call)))
            self._line(f"storel {description}, {self._in_frame(_CALL_OFFSET)}")
        for slot, temp in saved:
            self._save(temp, slot)
        callee, *operands = map(self._operand, call.args)
        arguments = ", ".join(f"{type} {operand}" for type, operand in zip(call.arg_types, operands, strict=True))
        self._assign(call, f"call {callee}({arguments})")
        for slot, temp in saved:
            self._line(f"{self.names[temp]} ={temp.type} {self._reload(temp, slot)}")
        if call.traced and not self.linked_throughout:
            self._unlink()

    def _instruction(self, instr: Instr) -> None:
        *others, last = instr.args
        ends_in_address = instr.op.startswith(("load", "store")) or (instr.op == "add" and _is_long(instr))
        operands = [self._value(operand) for operand in others]
        operands.append(self._operand(last) if ends_in_address else self._value(last))
        if instr.op == "select":
            self._select(instr, *operands)
        elif instr.op == "mul_high":
            upper = self._scratch("l", f"sar {self._exactly('mul', operands)}, 32")
            self._assign(instr, f"copy {upper}")
        elif instr.op == "shr_far":
            count = self._shift_count(instr, operands[1])
            is_near = self._scratch("w", f"cultw {self._scratch('w', f'and {operands[1]}, 255')}, 32")
            self._assign(instr, f"mul {self._scratch('w', f'shr {operands[0]}, {count}')}, {is_near}")
        elif instr.op.endswith("_overflows"):
            self._overflow_test(instr, instr.op.removesuffix("_overflows"), operands)
        elif instr.op == "shl" and _is_long(instr) and isinstance(last, int):
            self._assign(instr, f"mul {operands[0]}, {1 << last}")  # which qbe folds into an address
        elif instr.op in ("shl", "shr", "sar") and instr.result and not isinstance(last, int):
            # qbe 1.2 would branch on the flags of the shift, which a count of zero does not set. An xor does.
            shifted = self._scratch(
                instr.result.type, f"{instr.op} {operands[0]}, {self._shift_count(instr, operands[1])}"
            )
            self._assign(instr, f"xor {self._scratch(instr.result.type, f'xor {shifted}, 1')}, 1")
        else:
            self._assign(instr, f"{instr.op} {', '.join(operands)}")

    def _shift_count(self, shift: Instr, count: str) -> str:
        """qbe 1.2 may find that it is a constant, and would write one that is too large to encode."""
        return self._scratch("w", f"and {count}, {63 if _is_long(shift) else 31}")

    def _select(self, instr: Instr, test: str, if_true: str, if_false: str) -> None:
        label = f"@s{len(self.lines)}"
        self._line(f"jnz {test}, {label}.true, {label}.false")
        self.lines.append(f"{label}.true")
        self._assign(instr, f"copy {if_true}")
        self._line(f"jmp {label}")
        self.lines.append(f"{label}.false")
        self._assign(instr, f"copy {if_false}")
        self.lines.append(label)

    def _overflow_test(self, instr: Instr, op: str, operands: list[str]) -> None:
        right = instr.args[1]
        if op != "mul" and isinstance(right, int):
            step = signed(right) if op == "add" else -signed(right)
            relation, bound = ("csgtw", _WORD_MAX - step) if step >= 0 else ("csltw", _WORD_MIN - step)
            self._assign(instr, f"{relation} {operands[0]}, {bound}")
        else:
            exact = self._exactly(op, operands)
            self._assign(instr, f"cnel {exact}, {self._scratch('l', f'extsw {exact}')}")

    def _exactly(self, op: str, words: list[str]) -> str:
        """The 64-bit result of an operation on two signed words."""
        left, right = (self._scratch("l", f"extsw {word}") for word in words)
        return self._scratch("l", f"{op} {left}, {right}")

    def _save(self, temp: Temp, slot: int) -> None:
        value = self.names[temp] if temp.type == self.value_type else self._scratch("l", f"extuw {self.names[temp]}")
        self._line(f"store{self.value_type} {value}, {self._slot_address(slot)}")

    def _reload(self, temp: Temp, slot: int) -> str:
        return f"load{temp.type} {self._slot_address(slot)}"

    def _slot_address(self, slot: int) -> str:
        return self._in_frame(_ROOTS_OFFSET + slot * self.value_bytes)

    def _in_frame(self, offset: int) -> str:
        return self._scratch("l", f"add %frame, {offset}")

    def _value(self, operand: Operand) -> str:
        """Hides an address from constant propagation: qbe 1.2 aborts if one ends up compared with another constant."""
        text = self._operand(operand)
        return self._scratch("l", f"extuw {text}") if isinstance(operand, Symbol) else text

    def _operand(self, operand: Operand) -> str:
        if isinstance(operand, Temp):
            home = self.frame.homes.get(operand)
            return self.names[operand] if home is None else self._scratch(operand.type, self._reload(operand, home))
        if isinstance(operand, Symbol):
            return (
                self._scratch("l", f"add ${operand.name}, {operand.offset}") if operand.offset else f"${operand.name}"
            )
        return str(operand)

    def _scratch(self, type: str, expression: str) -> str:
        self.scratch_count += 1
        name = f"%x{self.scratch_count}.{type}"
        self._line(f"{name} ={type} {expression}")
        return name

    def _assign(self, instr: Instr, expression: str) -> None:
        self._line(
            expression if instr.result is None else f"{self.names[instr.result]} ={instr.result.type} {expression}"
        )
        if instr.result in self.frame.homes:
            self._save(instr.result, self.frame.homes[instr.result])

    def _line(self, text: str) -> None:
        self.lines.append(f"\t{text}")
