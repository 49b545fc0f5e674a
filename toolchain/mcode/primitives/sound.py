"""Sound, music and saves, for the `gba` module."""

from typing import Final

from toolchain.mcode.effects import ALLOCATES, DISRUPTS, INSPECTS, READS, WRITES, primitive
from toolchain.mcode.kinds import ANY, ARRAY, BLOB, LOGICAL, NULL, NUMBER, RECORD, TEXT

_ORDERS: Final = READS | WRITES | DISRUPTS
_OPTION: Final = NUMBER | NULL

primitive("sound_play", (BLOB, _OPTION, _OPTION, _OPTION, ANY), LOGICAL, _ORDERS)  # volume, priority, speed, loops
primitive("sound_stop", (BLOB | NULL,), 0, _ORDERS)
primitive("sound_playing", (BLOB,), LOGICAL, READS | DISRUPTS)
primitive("sound_music", (BLOB | NULL, ANY, _OPTION, ANY, ANY), 0, _ORDERS)  # volume, fade, loops, paused
primitive("tone_play", (NUMBER | TEXT, _OPTION, TEXT | NULL, _OPTION, ANY, ANY), 0, _ORDERS)  # see gba.tone
primitive("tones_stop", (), 0, READS | WRITES)

primitive("save_value", (ANY,), LOGICAL, READS | WRITES | INSPECTS | DISRUPTS)
primitive("load_value", (), NULL | LOGICAL | NUMBER | TEXT | ARRAY | RECORD | BLOB, READS | ALLOCATES)
