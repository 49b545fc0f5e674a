"""The C behind the number intrinsics, the math modules and `random` (see runtime/c/numbers/)."""

from typing import Final

from toolchain.mcode.effects import ALLOCATES, primitive
from toolchain.mcode.kinds import ANY, INT, NULL, NUMBER, TEXT

NUMERIC: Final = NUMBER | NULL

primitive("round_to_places", (ANY, ANY, INT), NUMERIC)  # number, places, PitDirection
primitive("number_to_text", (ANY, ANY), TEXT | NULL, ALLOCATES)  # number, radix or format
TEXT_TO_NUMBER: Final = primitive("text_to_number", (ANY, ANY), NUMERIC)  # text, radix or format

# The last operand is a PitAngleUnit.
for name in ("sine", "cosine", "tangent", "arc_sine", "arc_cosine"):
    primitive(f"math_{name}", (ANY, INT), NUMERIC)
primitive("math_arc_tangent", (ANY, ANY, INT), NUMERIC)

SQUARE_ROOT: Final = primitive("math_sqrt", (ANY,), NUMERIC)
for name in ("e", "ln", "log", "log2"):
    primitive(f"math_{name}", (ANY,), NUMERIC)
primitive("math_root", (ANY, ANY), NUMERIC)

primitive("random_state", (ANY,), INT | NULL, low=0)  # from a seed
primitive("random_fraction", (INT,), NUMBER, low=0, high=0)
primitive("random_below", (INT, INT), INT, low=0)  # state, positive limit
