"""Text to tokens. A fault is reported and replaced by the likeliest token, so that one run finds several."""

import re
import unicodedata
from fractions import Fraction
from typing import Any

from toolchain.syntax import habits
from toolchain.syntax.diagnostics import Diagnostics
from toolchain.syntax.source import Source

# The kind of a keyword or of punctuation is its own text. These are the others.
NAME = "<name>"
NUMBER = "<number>"
TEXT = "<text>"  # a template with no substitution too
PATTERN = "<pattern>"
TEMPLATE_START = "<template start>"  # `...${
TEMPLATE_MIDDLE = "<template middle>"  # }...${
TEMPLATE_END = "<template end>"  # }...`
INVALID = "<invalid>"  # already reported
END = "<end>"

_PIT_WORDS = "break continue def delete disrupt disruption do else false for function go if in null return this true"
_JAVASCRIPT_WORDS = "class const let new switch throw try typeof undefined"
KEYWORDS = frozenset(f"{_PIT_WORDS} var while {_JAVASCRIPT_WORDS}".split())

MAX_NUMBER_LENGTH = 400

# Atomic groups stand in for possessive ones, which match wrongly in the Python of Debian 12.
_TOKEN = re.compile(
    r"""[^\S\n]*+(?:
      (?P<name>(?:[^\W\d]|\$)(?>(?:[\w$?\u0300-\u036f]++|!(?!=))*))
    | (?P<newline>\n\s*+)
    | (?P<number>0[xX]\w*+|(?:[0-9][0-9_]*+(?:\.(?![^\W\deE]|\.)[0-9_]*+)?|\.[0-9][0-9_]*+)(?:[eE][-+][0-9])?\w*+)
    | (?P<comment>//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))
    | (?P<mark>[(){}\[\],;:~]|=>|\.\.\.|\.|[=!]==|\+\+|--|\?\.(?![0-9])|\?\?=?|\?
              |(?:>>>|>>|<<|\*\*|&&|\|\||[-+*/%&|^<>=!])=?)
    | (?P<text>"(?>(?:[^"\\\n]++|\\(?s:.))*)"|'(?>(?:[^'\\\n]++|\\(?s:.))*)')
    | (?P<unclosed>["'][^\n]*+)
    | (?P<other>[\u2018\u201c][^\n\u2019\u201d]*+.?|.|\Z)
    )""",
    re.VERBOSE,
)
_TEMPLATE_PART = re.compile(r"((?>(?:[^`\\$]++|\\.|\$(?!\{))*))(`|\$\{)?", re.DOTALL)
_PATTERN = re.compile(r"/((?>(?:[^/\\\[\n]++|\\.|\[(?>(?:[^\]\\\n]++|\\.)*)\])+))/(\w*)")
_ESCAPE = re.compile(
    r"\\(?:u([dD][89abAB]\w\w)\\u([dD][c-fC-F]\w\w)|x(\w\w)|u(\w{4})|u\{(\w+)\}|(0(?![0-9])|[^xu0-9])|.)", re.DOTALL
)
_SIMPLE_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
# After one of these a slash divides; anywhere else it opens a pattern.
_ENDS_OPERAND = frozenset(
    [NAME, NUMBER, TEXT, PATTERN, TEMPLATE_END, INVALID, ")", "]", "}", "++", "--", "this", "true", "false", "null"]
)
_STRAY_HINTS = {
    "#": f"{habits.COMMENT}, and `length(x)` gives a length",
    "\0": "if this file is UTF-16, save it again with the encoding UTF-8",
    **dict.fromkeys("\u2018\u2019\u201c\u201d", "write a text between straight quotes: \" or '"),
}


class Token:
    __slots__ = ("end", "kind", "start", "starts_line", "value")

    def __init__(self, kind: str, value: Any, start: int, end: int, starts_line: bool) -> None:
        self.kind = kind
        self.value = value
        self.start = start
        self.end = end
        self.starts_line = starts_line


def tokenize(source: Source, diagnostics: Diagnostics) -> list[Token]:
    return _Lexer(source, diagnostics).run()


class _Lexer:
    def __init__(self, source: Source, diagnostics: Diagnostics) -> None:
        self.source = source
        self.diagnostics = diagnostics
        self.braces: list[str] = []  # for each open brace, "{" or the kind of the template part that opened it

    def run(self) -> list[Token]:
        text = self.source.text
        tokens: list[Token] = []
        end = 0
        starts_line = True
        kind = END
        value: Any
        while True:
            match = _TOKEN.match(text, end)
            assert match is not None and match.lastgroup is not None
            group = match.lastgroup
            start, end = match.span(group)
            value = text[start:end]
            if group == "mark":
                if value[0] == "/" and kind not in _ENDS_OPERAND:
                    kind, value, end = self._pattern(start)
                elif value == "}" and self.braces and self.braces.pop() != "{":
                    kind, value, end = self._template_part(start, TEMPLATE_MIDDLE, TEMPLATE_END)
                else:
                    kind = value
                    if kind == "{":
                        self.braces.append(kind)
            elif group == "name":
                kind = value if value in KEYWORDS and kind != "." else NAME
            elif group == "newline":
                starts_line = True
                continue
            elif group == "number":
                kind, value = NUMBER, self._number(value, start)
            elif group == "text":
                kind, value = TEXT, self._unescape(value[1:-1], start + 1)
            elif group == "comment":
                if value[1] == "*" and not value[2:].endswith("*/"):
                    self._report(start, start + 2, "this comment never ends", "close it with `*/`")
                starts_line = starts_line or "\n" in value
                continue
            elif value == "`":
                kind, value, end = self._template_part(start, TEMPLATE_START, TEXT)
            elif value:
                kind = INVALID
                self._report_stray(value, start)
            else:
                last = tokens[-1].end if tokens else 0
                return [*tokens, Token(END, "", last, last, True)]
            tokens.append(Token(kind, value, start, end, starts_line))
            starts_line = False

    def _report(self, start: int, end: int, message: str, hint: str = "") -> None:
        self.diagnostics.add(self.source, start, end, message, hint)

    def _report_stray(self, text: str, start: int) -> None:
        first = text[0]
        if first in "\"'":
            message = "this text does not end on its line"
            hint = f"close it with {first}, or use backticks for a text of several lines"
        else:
            shown = f"`{first}`" if first.isprintable() else f"U+{ord(first):04X} {unicodedata.name(first, '')}".strip()
            message = f"the character {shown} has no meaning here"
            hint = _STRAY_HINTS.get(first, "remove it, or put it inside a text")
        self._report(start, start + len(text), message, hint)

    def _number(self, text: str, start: int) -> int | Fraction:
        end = start + len(text)
        if len(text) > MAX_NUMBER_LENGTH or re.fullmatch(r"[\d_.]+[eE][-+]?[0_]*[1-9][\d_]{4,}", text):
            self._report(start, end, "this number has too many digits for any number model")
            return 0
        if text[0] == "0" and text[1:2].isdigit():
            self._report(start, end, "a number cannot start with 0", "drop the zero, or write octal as `0o17`")
            return 0
        try:
            return int(text, 0) if text.isdigit() or text[1:2].lower() in ("x", "b", "o") else Fraction(text)
        except ValueError:
            hint = "numbers look like 42, 3.14, 1e3, 1_000, 0xFF, 0b101 or 0o17, and a name cannot start with a digit"
            self._report(start, end, f"`{text}` is not a number", hint)
            return 0

    def _pattern(self, start: int) -> tuple[str, Any, int]:
        if match := _PATTERN.match(self.source.text, start):
            return PATTERN, match.groups(), match.end()
        self._report(start, start + 1, "expected a value before this `/`", "if it opens a pattern, close that with `/`")
        return INVALID, "/", start + 1

    def _template_part(self, start: int, if_open: str, if_closed: str) -> tuple[str, str, int]:
        match = _TEMPLATE_PART.match(self.source.text, start + 1)
        assert match is not None
        if match[2] is None:
            self._report(start, start + 1, "this template never ends", "close it with a backtick")
            return INVALID, "", len(self.source.text)
        if match[2] == "${":
            self.braces.append(if_open)
        return if_closed if match[2] == "`" else if_open, self._unescape(match[1], start + 1), match.end()

    def _unescape(self, text: str, start: int) -> str:
        def meaning(match: re.Match[str]) -> str:
            high, low, byte, unit, braced, single = match.groups()
            if single:
                return _SIMPLE_ESCAPES.get(single, single)
            try:
                if high:
                    return bytes.fromhex(high + low).decode("utf-16-be")
                return chr(int(byte or unit or braced or "", 16)).encode().decode()  # refuses half a surrogate pair
            except (ValueError, OverflowError):
                hint = r"write a character as \xE9, \u00E9 or \u{1F600}, and a backslash as \\"
                self._report(start + match.start(), start + match.end(), "this escape names no character", hint)
                return ""

        return _ESCAPE.sub(meaning, text) if "\\" in text else text
