"""Makes a whole random program: globals, prototypes, functions, perhaps a module, and a driver that calls them.

The optimiser leaves code that runs once as it is, so the driver calls each function from a loop.
"""

import random
import re

from toolchain.fuzz.sample import MODULE_MARK, MODULE_NAME, indented
from toolchain.fuzz.statements import STRAIGHT_STATEMENTS
from toolchain.fuzz.writer import Callee, Frame, Variable, Writer, declarations

_HUGE_SHARE = 0.015
_CROWDED_SHARE = 0.08
_RECURSION_DEPTH = 3

# A file has those of these that it names. They are called with unlike arguments, so the optimiser may copy them.
_HELPERS = {
    "act": "function(n) {\nreturn this.x + n\n}",
    "counter": "function(first) {\nvar count = first\nreturn function(step) {\ncount += step\nreturn count\n}\n}",
    "either": "function(test, a, b) {\nif (test) return a\nreturn b\n}",
    "element": "function(a, i) {\nfor (var j = 0; j < i && j < 4; j++) {\nif (!a[j]) break\n}\nreturn a[j]\n}",
    "nest": "function(n) {\nvar sum = 0\nwhile (sum < n) sum += length(grow(n))\nreturn sum\n}",
    "grow": "function(n) {\nreturn n > 0 ? [grow(n - 1)] : []\n}",
    "same": "function(value) {\nreturn value\n}",
    "swap": "function(a, i, j) {\ndef held = a[i]\na[i] = a[j]\na[j] = held\n}",
    "twice": "function(f, n) {\nreturn f(f(n))\n}",
}
# The optimiser takes the later ones for hot loops, although they too end after a few turns.
_DRIVERS = (
    "for (var turn = 0; turn < #size; turn++) round_of(turn)",
    "for (var turn = 0; turn < 200; turn++) {\nif (turn * turn > 12) break\nround_of(turn % 4)\n}",
    "for (var turn = 0; turn < 200; turn++) {\nif (turn * turn > 20) break\nround_of(turn)\n}",
)


def generate(rng: random.Random) -> str:
    writer = Writer(rng)
    module = _module(writer) if writer.chance(0.12) else ""
    lines = [f'def part = use("{MODULE_NAME}")'] if module else []
    lines += _definitions(writer, rng.choice((1, 1, 2, 2, 3)))
    lines += _driver(writer)
    return indented(_file(writer, lines) + module)


def _file(writer: Writer, lines: list[str]) -> str:
    text = "\n".join(lines)
    for name, helper in _HELPERS.items():
        if re.search(rf"\b{name}\b", text):
            text = f"def {name} = {helper}\n{text}"
    return declarations(writer.frame) + text


def _module(writer: Writer) -> str:
    lines = _definitions(writer, writer.rng.randint(1, 2))
    shared = [Variable(writer.name("c"), writer.rng.choice(("int", "num", "[int]", "[byte]")), False) for _ in range(2)]
    fields = [f"{callee.name}: {callee.name}" for callee in writer.callees]
    fields += [f"{each.text}: {writer.fill(f'#{each.kind}')}" for each in shared]
    text = f"\n{MODULE_MARK}\n" + _file(writer, [*lines, f"return {{{', '.join(fields)}}}"])
    writer.frame, writer.prototypes = Frame(None), []
    writer.variables = [each._replace(text=f"part.{each.text}") for each in shared]
    writer.callees = [callee._replace(name=f"part.{callee.name}") for callee in writer.callees]
    return text


def _definitions(writer: Writer, functions: int) -> list[str]:
    rng = writer.rng
    # A disruption out here would end the program before it had done anything.
    writer.is_careful = True
    lines = []
    if any("rec" in kind for kind in writer.types):
        for _ in range(rng.choice((0, 0, 1, 2, 3, 6))):
            name = writer.name("base")
            inherits = writer.prototypes and writer.chance(0.6)
            lines.append(f"def {name} = {f'meme({writer.prototypes[-1]})' if inherits else writer.fill('#record', 0)}")
            if inherits:
                lines.append(writer.fill(f"{name}.act = #method\n{name}.tag = #word"))
            writer.prototypes.append(name)
    lines += [writer.declare(kind, "g") for kind in writer.types[1:] if writer.chance(0.7)]
    writer.is_careful = False
    late = Variable(writer.name("late"), writer.kind(), True) if writer.chance(0.1) else None
    if late:
        first_value = writer.fill(f"#{late.kind}", 0)
        writer.variables.append(late)
    for _ in range(functions):
        lines.append(_function(writer))
    if late:
        writer.variables.remove(late)
        lines += [_attempt(writer, writer.callees[-1], "#small"), f"var {late.text} = {first_value}"]
    return lines


def _function(writer: Writer) -> str:
    rng = writer.rng
    name, result = writer.name("f"), writer.kind()
    kinds = ["int", *(writer.kind() for _ in range(rng.randint(0, 3)))]
    parameters = [Variable(writer.name("p"), kind, False) for kind in kinds]
    style = rng.choices(("plain", "brief", "recursive", "go", "relay", "handled"), (10, 3, 1.5, 1, 0.7, 1.5))[0]
    frame = Frame(result, runs=8 if style in ("recursive", "go", "relay") else 1)
    count, partner = parameters[0].text, writer.name("f")

    def again(callee: str) -> str:
        return f"{callee}({', '.join([f'{count} - 1', *(writer.fill(f'#{kind}') for kind in kinds[1:])])})"

    def write_body() -> str:
        lines = [] if style == "brief" or (style == "recursive" and writer.chance(0.5)) else _statements(writer)
        if frame.runs > 1:
            lines.append(writer.fill(f"if ({count} <= 0 || {count} > {_RECURSION_DEPTH}) return #result"))
        if style in ("go", "relay"):
            return "\n".join([*lines, f"go {again(name if style == 'go' else partner)}"])
        if style == "recursive":
            for _ in range(rng.randint(1, 2)):
                returned = Variable(writer.name("v"), result, False)
                lines.append(f"def {returned.text} = {again(name)}")
                writer.variables.append(returned)
        return "\n".join([*lines, writer.fill("return #result", 2)])

    text = f"def {name} = {writer.function(parameters, frame, write_body)}"
    names = ", ".join(each.text for each in parameters)
    if style == "relay":
        text += f"\ndef {partner} = function({names}) {{\n{rng.choice(('go', 'return'))} {name}({names})\n}}"
    if style == "handled":
        with writer.scope():
            writer.variables += parameters
            handler = writer.function([], frame, lambda: writer.fill("return #result"))
        text += f" disruption {{\n{handler[handler.index('return') :]}"
    writer.callees.append(Callee(name, kinds, result, frame.work, frame.calls))
    return text


def _statements(writer: Writer) -> list[str]:
    rng = writer.rng
    is_huge = writer.chance(_HUGE_SHARE)
    is_crowded = is_huge or writer.chance(_CROWDED_SHARE)  # more values are live than there are registers
    count = rng.randint(10, 120 if is_huge else 18) if is_crowded else rng.randint(1, 3)
    first = len(writer.variables)
    lines = [writer.declare(writer.kind()) for _ in range(count)]
    for _ in range(rng.randint(40, 90) if is_huge else rng.randint(1, 4)):
        writer.nesting = 1 if is_huge else rng.choice((1, 2, 2, 3))
        lines.append(writer.statement(STRAIGHT_STATEMENTS) if is_huge and writer.chance(0.8) else writer.statement())
    return [*lines, *_report(writer, writer.variables[first:])]


def _report(writer: Writer, variables: list[Variable]) -> list[str]:
    """Printing a whole array or record limits what the optimiser may do with it, so most are shown in part."""
    shown = []
    for name, kind, _ in variables:
        if kind.endswith("]") and writer.chance(0.7):
            part = {"[rec]": ".x", "[fn]": " == null"}.get(kind, "")
            shown += [f"length({name})", *(f"{name}[{index}]{part}" for index in writer.rng.sample(range(4), 2))]
        elif kind == "rec" and writer.chance(0.8):
            shown += [f"{name}.{key}" for key in ("x", "z", "late", "next.x")]
        elif kind == "dict" and writer.chance(0.6):
            shown += [f'{name}["{key}"]' for key in ("x", "1", "1,1")]
        else:
            shown.append(f"{name}(1)" if kind == "fn" and writer.frame.may_call else name)
            writer.frame.calls |= kind == "fn"
    return [f"print({', '.join(shown)})"] if shown else []


def _attempt(writer: Writer, callee: Callee, count: str) -> str:
    def write_body() -> str:
        arguments = [writer.fill(count), *(writer.fill(f"#{kind}") for kind in callee.parameters[1:])]
        result = Variable(writer.name("v"), callee.result, False)
        return "\n".join([f"def {result.text} = {callee.name}({', '.join(arguments)})", *_report(writer, [result])])

    handler = ' disruption {\nprint("disrupted")\n}' if writer.has_handlers else ""
    return f"({writer.function([], Frame('int'), write_body)}{handler})()"


def _driver(writer: Writer) -> list[str]:
    rng = writer.rng
    globals_ = [each for each in writer.variables if each.text.startswith("g")]
    own = [callee for callee in writer.callees if "." not in callee.name]

    def write_body() -> str:
        counts = ("n", "n", "n", "(n - 2)", "(n * #small)", "#int", "(n #operator #edge)")
        return "\n".join(
            _attempt(writer, callee, rng.choice(counts)) for callee in [*own, *own[-1:] * writer.chance(0.3)]
        )

    lines = [f"def round_of = {writer.function([Variable('n', 'int', False)], Frame('int'), write_body)}"]
    lines.append(writer.fill(rng.choice(_DRIVERS)))
    if writer.chance(0.2):
        writer.nesting = 2
        lines.append(writer.statement())
    if writer.chance(0.05):
        lines.append(rng.choice(("$delay(() => round_of(2), 0)", "$delay(() => round_of, 0)")))
    if writer.chance(0.05):
        # The optimiser knows nothing of what a message holds.
        writer.variables = [Variable("m", "rec", False)] + [each for each in writer.variables if each.kind != "rec"]
        lines.append(f"$receiver(m => {{\n{_attempt(writer, own[-1], 'm.x')}\n}})")
        lines.append('send($self, {x: 2, y: 3, z: 4, tag: "a", load: 5, next: {x: 6}})')
    return [*lines, *_report(writer, globals_)]
