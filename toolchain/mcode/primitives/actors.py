"""What runtime/pit/intrinsics/actors.cm is built on. runtime/c/actors/ defines them.

A callback is kept, and called in a later turn. A message is only read, since it is copied.
"""

from typing import Final

from toolchain.mcode.effects import ALLOCATES, DISRUPTS, INSPECTS, KEEPS, READS, WRITES, primitive
from toolchain.mcode.kinds import ACTOR, ANY, FUNCTION, INT, NULL, NUMBER, RECORD, TEXT

_TAKES_CALLBACK: Final = WRITES | KEEPS | ALLOCATES | DISRUPTS

primitive("actor_self", (), ACTOR, ALLOCATES)
primitive("actor_overling", (), ACTOR | NULL, ALLOCATES)
# The listener gets a number for the kind of notice, then the child or the reason. The integer names a program.
START: Final = primitive("actor_start", (FUNCTION, INT), 0, _TAKES_CALLBACK)
primitive("actor_stop", (ACTOR | NULL,), 0, WRITES | DISRUPTS)
primitive("actor_couple", (ACTOR,), 0, WRITES | ALLOCATES | DISRUPTS)

primitive("actor_receiver", (FUNCTION | NULL,), 0, WRITES | KEEPS | DISRUPTS)
primitive("actor_send", (ACTOR | RECORD, RECORD), 0, READS | WRITES | INSPECTS | ALLOCATES | DISRUPTS)
# For the message that was sent just now. It is apart from actor_send so that the message does not count as kept.
primitive("actor_await_reply", (FUNCTION,), 0, _TAKES_CALLBACK)

primitive("actor_frames", (), INT, READS, low=0)
primitive("actor_seconds", (), NUMBER, READS)
primitive("actor_clock", (FUNCTION,), 0, _TAKES_CALLBACK)
# The integer is a number of frames, at least one. A delay gives a handle for actor_cancel.
primitive("actor_delay", (FUNCTION, INT), INT, _TAKES_CALLBACK, low=0)
primitive("actor_cancel", (INT,), 0, WRITES)
primitive("actor_unneeded", (FUNCTION, INT), 0, _TAKES_CALLBACK)

# What was needed, and what was given. It never returns.
primitive("actor_refuse", (TEXT, ANY), 0, WRITES | INSPECTS | DISRUPTS)

# A counter is read from the last snapshot, whose result it takes so as to stay after it.
primitive("vm_snapshot", (), INT, READS | WRITES | ALLOCATES)
primitive("vm_counter", (INT, INT), NUMBER, READS, low=0)
primitive("vm_alloc_count", (INT,), NUMBER, READS, low=0)  # objects are counted only in a program that has this
