"""The `blob` and `json` modules."""

from typing import Final

from toolchain.mcode.effects import ALLOCATES, DISRUPTS, INSPECTS, READS, WRITES, primitive
from toolchain.mcode.kinds import ANY, ARRAY, BLOB, INT, LOGICAL, NULL, NUMBER, RECORD, TEXT

_APPENDS: Final = READS | WRITES | ALLOCATES | DISRUPTS

primitive("blob_make", (ANY, ANY), BLOB | NULL, ALLOCATES)
primitive("blob_copy", (ANY, ANY, ANY), BLOB | NULL, READS | ALLOCATES)
primitive("blob_write_bit", (BLOB, LOGICAL | INT), 0, _APPENDS)
primitive("blob_write_fit", (BLOB, NUMBER, INT), 0, _APPENDS)
primitive("blob_write_blob", (BLOB, BLOB), 0, _APPENDS)
primitive("blob_write_text", (BLOB, TEXT), 0, _APPENDS)
primitive("blob_write_pad", (BLOB, INT), 0, _APPENDS)
primitive("blob_read_logical", (ANY, ANY), LOGICAL | NULL, READS)
primitive("blob_read_fit", (ANY, ANY, ANY, ANY), NUMBER | NULL, READS)  # blob, from, width, whether it is signed
primitive("blob_read_text", (ANY, ANY), TEXT | NULL, READS | ALLOCATES)

primitive("json_encode", (ANY, ANY), TEXT, READS | INSPECTS | ALLOCATES | DISRUPTS)
JSON_DECODE: Final = primitive(
    "json_decode", (ANY,), NULL | LOGICAL | NUMBER | TEXT | ARRAY | RECORD, ALLOCATES | DISRUPTS
)
primitive("json_depth_limit", (), INT, low=0)
primitive("json_refuse_nesting", (ANY,), 0, DISRUPTS | WRITES)  # whether the cause is a cycle; never returns
