"""How the fuzzer's grammar is written: each rule is Pit source with holes in it.

    #int        an expression of that type, or a literal from that list in literals.py
    @int        something of that type to assign to
    #body       statements
    I, A, K     any lone capital is a name that the rule binds

The types are int, byte (a whole number that fits a narrow element), num, bool, text, any, rec, dict (a record with
computed keys), fn (from int to int) and `[T]` for an array of T. T and U stand for any type, the same throughout a
rule; in an expression's rule, T is the type that is wanted. A type is only what a value usually is: the rare rules
break it.
"""

from typing import NamedTuple


class Rule(NamedTuple):
    text: str
    weight: float = 1.0
    rare: bool = False  # it is apt to give null, the wrong type or a disruption
    # Each of these four is a list of `name:type`.
    new: str = ""  # fresh variables
    use: str = ""  # variables that exist
    let: str = ""  # an expression, made once and repeated
    sees: str = ""  # what #body may use; it may assign to those that start with @
    trips: int = 0  # the most that it goes round, if it is a loop that `break` may leave
    repeats: int = 1  # the same, for a loop that it may not
    grows: bool = False  # it may lengthen an array that a loop is walking
    calls: bool = False  # it calls a function value, which function values themselves must not do
    within: str = ""  # "loop" or "function", if it can only stand in one


def rules(*texts: str, weight: float = 1.0, rare: bool = False, calls: bool = False) -> list[Rule]:
    return [Rule(text, weight, rare, calls=calls) for text in texts]


def bindings(listed: str) -> list[tuple[str, str]]:
    return [(name, kind) for name, _, kind in (pair.rpartition(":") for pair in listed.split())]
