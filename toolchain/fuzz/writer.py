"""Writes random expressions, statements and functions from the rules, keeping count of the work that they will do."""

import random
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from toolchain.fuzz.expressions import EXPRESSIONS, LEAVES, OF_EVERY_TYPE
from toolchain.fuzz.literals import LITERALS, literal
from toolchain.fuzz.rules import Rule, bindings
from toolchain.fuzz.statements import PHRASES, STATEMENTS, THEMES

_HOLE = re.compile(r"([#@])(\[\[\w+\]\]|\[\w+\]|\w+)|\b([A-Z])\b")
_OPENING = re.compile(r"=>|\{\n|#body")  # what a rule `sees` is in scope from here on
_NAME = re.compile(r"\b[a-z]+\d+\b")
_REPEATABLE = re.compile(r"(?!.*(\w\(|=>|\[\])).{,50}")  # it is short, and calls and pops nothing
_PLAIN_TYPES = ("int", "byte", "num", "bool", "text")
_ARRAY_TYPES = ("[int]", "[byte]", "[num]", "[rec]", "[any]", "[fn]", "[[int]]", "[text]", "[bool]")
_TYPES = (*_PLAIN_TYPES, "any", "rec", "rec", "dict", "fn", *_ARRAY_TYPES[:4], *_ARRAY_TYPES)
_MOST_RUNS = 200  # of one statement, in one call of its function
_MOST_WORK = 2500  # that one call may add, in operations
_CLOSURE_WORK = 30
_THEME_WEIGHT = 100  # of all its rules together


class Variable(NamedTuple):
    text: str  # a name, or an element such as `a[i]`
    kind: str
    assignable: bool


class Callee(NamedTuple):
    name: str
    parameters: list[str]
    result: str
    work: int
    calls: bool  # see Rule.calls


@dataclass
class Frame:
    """The function being written."""

    result: str | None  # None for a file
    may_call: bool = True
    calls: bool = False
    work: int = 0
    runs: int = 1
    in_loop: bool = False
    expressions: list[Variable] = field(default_factory=list)
    temporaries: list[str] = field(default_factory=list)


class Writer:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        # Each program leaves out many rules and types and favours a few, so that those few meet each other often.
        self.wildness = rng.choice((0, 0.1, 0.1, 0.2, 0.3, 0.6))  # the share of the rare rules that it uses
        self.is_careful = False  # it uses none of them for now
        theme = rng.choice(THEMES) if self.chance(0.5) else []
        total = sum(rule.weight for rule in theme)
        self._weights = {rule.text: rule.weight * _THEME_WEIGHT / total for rule in theme if not rule.rare}
        self.types = ["int", "int", *rng.choices(_TYPES, k=rng.randint(1, 4))]
        if self.chance(0.3):
            self.types += ["rec", rng.choice(("rec", "[rec]"))]
        elif self.chance(0.25):
            self.types += ["num"] * 3
        elif self.chance(0.4):
            self.types += rng.choice((["text"] * 3, ["text", "dict"]))
        self.repetition = rng.choice((0.03, 0.15, 0.4))
        self.fields = {"x": "int", "y": self.kind(), "z": rng.choice(_PLAIN_TYPES)}
        self.fields["y"] = "any" if "rec" in self.fields["y"] else self.fields["y"]
        self.has_handlers = self.chance(0.7)  # without them, the optimiser may let a disruption come early
        self.has_methods = self.chance(0.5)
        self.has_variants = self.chance(0.4)
        self.variables: list[Variable] = []
        self.callees: list[Callee] = []
        self.prototypes: list[str] = []
        self.frame = Frame(None)
        self.depth = 0  # how much further an expression may nest
        self.nesting = 0  # the same for statements
        self._names = 0
        self._growths = 0
        self._special: dict[str, Callable[[dict[str, str]], str]] = {
            "body": lambda _: self.block(),
            "name": lambda _: self.name("p"),
            "call": lambda types: self._call(types["T"]),
            "any_call": lambda _: self._call(None),
            "member": lambda types: self._member(types["T"]),
            "table": lambda types: self._table(types["E"]),
            "filler": lambda types: self.expression(types["E"]) if types["E"] in _PLAIN_TYPES else self._maker(types),
            "result": lambda _: self.expression(self.frame.result or "int"),
            "record": lambda _: self.record(),
            "closure": lambda _: self._closure([]),
            "method": lambda _: self.method(),
            "guarded": lambda _: self._guarded(),
            "update": lambda _: self._update(),
            "field": lambda _: rng.choice([*self.fields, "late", "tag", "next"]),
            "plain": lambda _: rng.choice(["x", "z", "late", "tag"]),
            "prototype": lambda _: rng.choice(self.prototypes) if self.prototypes else self.expression("rec"),
            "printable": lambda _: self.expression(self.kind()),
            "anything": lambda _: (
                f"({self.expression('seldom')} ? {self.expression('any')} : {self.expression(self.kind())})"
            ),
            "receiver": lambda _: self._choose("rec") or "null",
            "counter": lambda _: self._choose("int", lambda each: not each.assignable and each.text.isalnum()) or "5",
        }

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def kind(self) -> str:
        return self.rng.choice(self.types)

    def name(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    @contextmanager
    def scope(self) -> Iterator[None]:
        count = len(self.variables)
        yield
        del self.variables[count:]

    def expression(self, kind: str) -> str:
        self.frame.work += self.frame.runs
        family = "array" if kind.startswith("[") else kind
        types = {"T": kind, "E": kind[1:-1]}
        is_leaf = self.depth <= 0 or self.chance(0.25 if kind in _PLAIN_TYPES else 0.7)
        if (
            is_leaf
            and (self.depth < 0 or self.chance(0.85 if kind in _PLAIN_TYPES else 0.95))
            and (variable := self._choose(kind))
        ):
            return variable
        if self.chance(self.repetition) and (repeated := self._earlier(kind)):
            return repeated
        if is_leaf:
            rule = Rule(self.rng.choice(LEAVES[family]))
        else:
            general = OF_EVERY_TYPE if kind in _TYPES else []
            if family == "array" and f"[{kind}]" not in self.types:
                general = [rule for rule in general if "[T]" not in rule.text]
            rule = self._pick(EXPRESSIONS[family] + general)
        self.depth -= 1
        text = self._apply(rule, types)
        self.depth += 1
        if not is_leaf and kind in _PLAIN_TYPES and _REPEATABLE.fullmatch(text):
            self.frame.expressions.append(Variable(text, kind, False))
        return text

    def statement(self, choices: list[Rule] = STATEMENTS) -> str:
        if self.nesting <= 0:
            choices = [rule for rule in choices if "#body" not in rule.text and "#guarded" not in rule.text]
        outer_depth, self.depth = self.depth, self.rng.choice((0, 1, 1, 1, 2, 2, 3))
        self.nesting -= 1
        text = self._apply(self._pick(choices), {"T": self.kind()})
        self.nesting += 1
        self.depth = outer_depth
        return text

    def block(self) -> str:
        return "\n".join(self.statement() for _ in range(self.rng.choice((1, 1, 2, 2, 3))))

    def fill(self, text: str, depth: int = 1) -> str:
        outer_depth, self.depth = self.depth, depth
        text = self._apply(Rule(text), {"T": self.kind()})
        self.depth = outer_depth
        return text

    def declare(self, kind: str, prefix: str = "v") -> str:
        name, assignable = self.name(prefix), self.chance(0.75)
        text = f"{'var' if assignable else 'def'} {name} = {self.fill(f'#{kind}', self.rng.randint(0, 2))}"
        self.variables.append(Variable(name, kind, assignable))
        return text

    def function(self, parameters: list[Variable], frame: Frame, write_body: Callable[[], str]) -> str:
        outer, self.frame = self.frame, frame
        visible = self.variables
        self.variables = [each for each in visible if not each.text.startswith("this")] + parameters
        body = write_body()
        self.variables, self.frame = visible, outer
        names = ", ".join(each.text for each in parameters if each.text != "this")
        return f"function({names}) {{\n{declarations(frame)}{body}\n}}"

    def method(self) -> str:
        return self._closure([Variable("this", "rec", False)])

    def record(self) -> str:
        if self.prototypes and self.chance(0.4):
            return f"meme({self.rng.choice(self.prototypes)})"
        fields = [f"{key}: {self.expression(kind)}" for key, kind in self.fields.items()]
        if self.has_variants:
            fields.append(self.fill("#variant", -1))
        if self.chance(0.2):
            fields.append(self.fill("late: #int", -1))
        if self.depth >= 0 and self.chance(0.3):
            fields.append(f"next: {self.expression('rec')}")
        if self.chance(0.3):
            self.rng.shuffle(fields)
        if self.has_methods:
            fields.append(f"act: {self.method() if self.depth >= 0 else 'act'}")
        return f"({{{', '.join(fields)}}})"

    def _weight(self, rule: Rule) -> float:
        frame = self.frame
        if frame.runs * max(rule.trips, rule.repeats) > _MOST_RUNS or (rule.calls and not frame.may_call):
            return 0
        if (rule.within == "loop" and not frame.in_loop) or (rule.within == "function" and not frame.result):
            return 0
        if rule.rare and self.is_careful:
            return 0
        if rule.text not in self._weights:
            favour = self.rng.choice((0.02, 0.1, 0.3, 1, 1, 1, 6))
            # Records and functions take a lot of text, so they turn up only in programs that are about them.
            for kind in ("rec", "dict", "fn"):
                if kind in rule.text + rule.use + rule.new and not {kind, f"[{kind}]"} & {*self.types}:
                    favour *= 0.01
            if (".act(" in rule.text and not self.has_methods) or (".load" in rule.text and not self.has_variants):
                favour *= 0.01
            self._weights[rule.text] = favour * rule.weight * (not rule.rare or self.chance(self.wildness))
        return self._weights[rule.text]

    def _pick(self, choices: list[Rule]) -> Rule:
        return self.rng.choices(choices, [self._weight(rule) for rule in choices])[0]

    def _choose(self, kind: str, suits: Callable[[Variable], bool] = bool) -> str | None:
        """The newest variables are the likeliest."""
        kinds = ("int", "byte") if kind == "int" and suits is bool else (kind,)
        found = [each.text for each in self.variables if each.kind in kinds and suits(each)]
        return found[max(self.rng.randrange(len(found)), self.rng.randrange(len(found)))] if found else None

    def _earlier(self, kind: str) -> str | None:
        """An expression that the function already has, for the optimiser to share."""
        visible = {name for each in self.variables for name in _NAME.findall(each.text)}
        recent = [each.text for each in self.frame.expressions[-12:] if each.kind == kind or kind == "any"]
        usable = [text for text in recent if visible.issuperset(_NAME.findall(text))]
        return self.rng.choice(usable) if usable else None

    def _temporary(self) -> str:
        self.frame.temporaries.append(self.name("t"))
        return self.frame.temporaries[-1]

    def _apply(self, rule: Rule, types: dict[str, str]) -> str:
        types["U"] = self.kind()
        for letter in "TU":
            while f"[{letter}]" in rule.text + rule.use + rule.new and types[letter].startswith("["):
                if f"[{types[letter]}]" in self.types:
                    break
                types[letter] = types[letter][1:-1]

        def resolve(kind: str) -> str:
            return f"[{resolve(kind[1:-1])}]" if kind.startswith("[") else types.get(kind, kind)

        def with_names(text: str) -> str:
            return re.sub(r"\b[A-Z]\b", lambda found: names[found[0]], text)

        def expand(found: re.Match[str]) -> str:
            if found[3]:
                return names[found[3]]
            if found[2] == "fuel":
                return found[0]
            return self._place(resolve(found[2])) if found[1] == "@" else self._hole(resolve(found[2]), types, names)

        frame, before = self.frame, ""
        names = {name: self._temporary() for name, _ in bindings(rule.new)}
        names |= {name: self._hole(resolve(kind), types, {}) for name, kind in bindings(rule.let)}
        for name, kind in bindings(rule.use):
            assigned = name.startswith("@")
            chosen = self._choose(resolve(kind), (lambda each: each.assignable) if assigned else bool)
            if chosen is None:
                chosen = self._temporary()
                before += f"{chosen} = {self.expression(resolve(kind))}\n"
            names[name.lstrip("@")] = chosen

        outer = frame.runs, frame.in_loop
        frame.runs *= max(rule.trips, rule.repeats)
        frame.in_loop |= rule.trips > 0
        if rule.calls:
            frame.calls = True
            frame.work += frame.runs * _CLOSURE_WORK
        growths = self._growths
        opening = _OPENING.search(rule.text)
        split = opening.start() if opening else len(rule.text)
        text = _HOLE.sub(expand, rule.text[:split])
        with self.scope():
            for seen, kind in bindings(rule.sees):
                self.variables.append(Variable(with_names(seen.lstrip("@")), resolve(kind), seen.startswith("@")))
            text += _HOLE.sub(expand, rule.text[split:])
        frame.runs, frame.in_loop = outer
        self._growths += rule.grows or rule.calls
        if "#fuel" in rule.text:
            text = text.replace("#fuel\n", f"if (++{names['F']} > 9) break\n" * (self._growths > growths))
        return before + text

    def _hole(self, name: str, types: dict[str, str], names: dict[str, str]) -> str:
        if name in LITERALS:
            return literal(name, self.rng)
        if name in PHRASES:
            phrase = self.rng.choice(PHRASES[name])
            return names.get(phrase) or self._apply(Rule(phrase), dict(types))
        return self._special[name](types) if name in self._special else self.expression(name)

    def _place(self, kind: str) -> str:
        variable = self._choose(kind, lambda each: each.assignable)
        keys = [key for key, held in self.fields.items() if held == kind]
        record, array = self._choose("rec"), self._choose(f"[{kind}]")
        places = [variable] * 3 if variable else []
        if keys and record:
            places.append(f"{record}.{self.rng.choice(keys)}")
        if array:
            places.append(f"{array}[{self.expression('index')}]")
        place = self.rng.choice(places) if places else None
        self._growths += place is None or "[" in place or kind.startswith("[")
        return place or f"[{self.expression(kind)}][0]"

    def _member(self, kind: str) -> str:
        keys = [key for key, held in self.fields.items() if held == kind]
        record = self._choose("rec")
        if not keys or not record:
            return self.expression(kind)
        return f"{record if self.chance(0.7) else self.expression('rec')}.{self.rng.choice(keys)}"

    def _update(self) -> str:
        key = self.rng.choice(list(self.fields))
        self._growths += 1
        return f"{self.expression('rec')}.{key} = {self.expression(self.fields[key])}"

    def _call(self, kind: str | None) -> str:
        frame = self.frame
        affordable = [
            callee
            for callee in self.callees
            if callee.work * frame.runs <= _MOST_WORK and (frame.may_call or not callee.calls)
        ]
        suitable = [callee for callee in affordable if kind in (callee.result, None)]
        if not suitable:
            return self.expression(kind or "int")
        callee = self.rng.choice(suitable)
        self.frame.work += callee.work * self.frame.runs
        self.frame.calls |= callee.calls
        self._growths += 1
        return f"{callee.name}({', '.join(map(self.expression, callee.parameters))})"

    def _maker(self, types: dict[str, str]) -> str:
        """`array(n, f)` calls f, so a function or a record is given through one."""
        return f"(() => {self.expression(types['E'])})"

    def _table(self, element: str) -> str:
        """A literal of constants, which may end up in ROM or be copied from there."""
        visible, self.variables = self.variables, []
        count = self.rng.choice((4, 4, 5, 8, 12, 40) if element in _PLAIN_TYPES else (4, 4, 4, 9))
        if element in ("rec", "fn") and self.chance(0.5):
            self.variables = visible
        text = ", ".join(self.fill(f"#{element}", -2) for _ in range(count))
        self.variables = visible
        return f"[{text}]"

    def _closure(self, extra: list[Variable]) -> str:
        parameter = Variable(self.name("p"), "int", False)
        frame = Frame("int", may_call=False, runs=_MOST_RUNS // 7)
        is_brief = self.depth < 0 or self.chance(0.5)

        def write_body() -> str:
            outer = self.nesting, self.types
            self.nesting, self.types = 0, [kind for kind in self.types if "fn" not in kind and "rec" not in kind]
            statement = "" if is_brief else self.statement() + "\n"
            text = statement + self.fill("return #int", min(self.depth + 1, 1))
            self.nesting, self.types = outer
            return text

        return f"({self.function([*extra, parameter], frame, write_body)})"

    def _guarded(self) -> str:
        outer = self.frame
        frame = Frame("int", outer.may_call, runs=outer.runs)
        text = self.function([], frame, lambda: self.block() + self.fill("\nif (#bool) disrupt\nreturn #int"))
        outer.work += frame.work
        outer.calls |= frame.calls
        visible = self.variables
        self.variables = [each for each in visible if each.text != "this"]
        handler = self.fill("print(#shown)\nreturn #int")
        self.variables = visible
        return f"print(({text} disruption {{\n{handler}\n}})())"


def declarations(frame: Frame) -> str:
    return "".join(f"var {name} = 0\n" for name in frame.temporaries)
