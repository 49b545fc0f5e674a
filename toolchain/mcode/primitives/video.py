"""The console's display and buttons: see runtime/pit/modules/gba.cm and runtime/c/console/."""

from typing import Final

from toolchain.mcode.effects import DISRUPTS, INSPECTS, READS, WRITES, primitive
from toolchain.mcode.kinds import ANY, INT, LOGICAL, NULL, NUMBER, RECORD, TEXT

_ACTS: Final = WRITES | DISRUPTS
_SHOWS: Final = _ACTS | READS | INSPECTS  # it reads an asset's record, or an array
_ASKS: Final = READS | INSPECTS | DISRUPTS
_FARTHEST: Final = 1 << 28

primitive("console_start", (), 0, WRITES)
primitive("gba_refuse", (TEXT, ANY), 0, _SHOWS)  # never returns
primitive("gba_buttons", (), INT, READS, low=0)
primitive("gba_frame", (), INT, READS, low=0)
primitive("gba_late_frames", (), INT, READS | WRITES, low=0)
primitive("gba_frame_cycles", (), INT, READS, low=0)

primitive("gba_camera", (NUMBER, NUMBER), 0, _ACTS)
primitive("gba_camera_at", (INT,), INT, READS, low=-_FARTHEST, high=_FARTHEST)
primitive("gba_color", (INT,), 0, _ACTS)
primitive("gba_background", (INT,), 0, _ACTS)

# Sprite, x, y, style, time or frame, recolouring.
primitive("gba_draw", (RECORD, NUMBER, NUMBER, INT, ANY, ANY), 0, _SHOWS)
primitive("gba_draw_again", (ANY, ANY, ANY, INT), LOGICAL, READS | WRITES)
primitive("gba_draw_turned", (RECORD, NUMBER, NUMBER, INT, ANY, ANY), 0, _SHOWS)
primitive("gba_turn", (NUMBER, NUMBER, NUMBER, INT), LOGICAL, _ACTS)
primitive("gba_sprite_window", (), 0, WRITES)
primitive("gba_sprites_left", (), INT, READS, low=0, high=128)
primitive("gba_rect", (NUMBER,) * 4, 0, _ACTS)

primitive("gba_lay_out", (ANY,) * 4, INT, _SHOWS, low=0, high=1 << 18)  # 1,024 glyphs of 255 pixels
primitive("gba_laid_out_height", (), INT, READS, low=0, high=1 << 16)
primitive("gba_text", (NUMBER, NUMBER, INT, INT, ANY, ANY, ANY), INT, _ACTS | READS)

primitive("gba_show", (RECORD | NULL,) * 4, 0, _SHOWS)
primitive("gba_layer_number", (RECORD, INT, NUMBER), 0, _SHOWS)
primitive("gba_layer_flag", (RECORD, INT, LOGICAL), 0, _SHOWS)
primitive("gba_layer_turn", (RECORD, NUMBER, NUMBER, NUMBER), 0, _SHOWS)
primitive("gba_scanlines", (RECORD | NULL, ANY), 0, _SHOWS)

primitive("gba_tile", (RECORD, NUMBER, NUMBER, LOGICAL), INT, _ASKS, low=0, high=0xFFFF)
primitive("gba_set_tile", (RECORD, NUMBER, NUMBER, NUMBER), 0, _SHOWS)
primitive("gba_reset_tiles", (), 0, WRITES)
primitive("gba_touches", (RECORD, NUMBER, NUMBER, NUMBER, NUMBER, ANY), LOGICAL, _ASKS)
primitive("gba_sweep", (NUMBER, NUMBER, ANY, LOGICAL, ANY, ANY, ANY), INT | NULL, _ASKS, low=0, high=_FARTHEST)

primitive("gba_fade", (NUMBER, INT), 0, _ACTS)
primitive("gba_blend", (NUMBER,), 0, _ACTS)
primitive("gba_mosaic", (NUMBER,), 0, _ACTS)
primitive("gba_window", (NUMBER,) * 4, 0, _ACTS)
primitive("gba_sprites_window", (LOGICAL, LOGICAL), 0, WRITES)

primitive("gba_clear", (INT,), 0, _ACTS)
primitive("gba_pixel", (NUMBER, NUMBER), 0, _ACTS)
primitive("gba_pixel_at", (NUMBER, NUMBER), INT | NULL, READS | DISRUPTS, low=0, high=0xFFFFFF)
primitive("gba_line", (NUMBER,) * 4, 0, _ACTS)
primitive("gba_fill", (NUMBER,) * 4, 0, _ACTS)
primitive("gba_paint", (RECORD, NUMBER, NUMBER), 0, _SHOWS)
