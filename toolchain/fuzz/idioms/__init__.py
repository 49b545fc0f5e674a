"""The fuzzer's rules for the longer idioms that one pass looks for, and that chance would seldom put together.

Each has holes where a near miss can get in. rules.py explains the notation.
"""

from toolchain.fuzz.idioms.arrays import GRIDS, INDEXES, QUEUES
from toolchain.fuzz.idioms.dictionaries import DICTIONARIES
from toolchain.fuzz.idioms.flow import FRACTIONS, GLOBAL_TUPLES, HANDLERS, NULLS, PIPELINES
from toolchain.fuzz.idioms.texts import TEXTS

IDIOMS = [TEXTS, DICTIONARIES, QUEUES, GRIDS, INDEXES, NULLS, PIPELINES, HANDLERS, GLOBAL_TUPLES, FRACTIONS]
