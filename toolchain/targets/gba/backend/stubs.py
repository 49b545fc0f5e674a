"""Thumb's ways to what its `bl` cannot reach. A linker's veneer runs ARM code in ROM, which takes twice as long."""

from typing import Final, NamedTuple

from toolchain.targets.gba.backend.machine import QUICK_BARRIER

TRACED_CALL: Final = "pit_call_traced"  # see rom/calls.s


class Stub(NamedTuple):
    callee: str  # if it is empty, the address is in ip
    traced: bool
    crowded: bool  # r3 holds an argument

    @property
    def name(self) -> str:
        return f"{self.callee or 'pit_call'}.{'traced' if self.traced else 'far'}{'4' * self.crowded}"

    def text(self) -> str:
        name = self.name
        body = "\n".join(self._body())
        return f".balign 4\n.thumb\n.type {name}, %function\n{name}:\n{body}\n.ltorg\n.size {name}, . - {name}"

    def _body(self) -> list[str]:
        if self.callee == QUICK_BARRIER:
            return ["push {r0, r1}", f"ldr r0, ={QUICK_BARRIER}_pushed", "bx r0"]
        to_ip = [f"ldr r3, ={self.callee}", "mov ip, r3"] if self.callee else []
        if self.traced and self.crowded:
            return ["push {r3}", *to_ip, f"ldr r3, ={TRACED_CALL}_popping_r3", "bx r3"]
        if self.traced:
            return [*to_ip, f"ldr r3, ={TRACED_CALL}", "bx r3"]
        if self.crowded:
            return ["push {r3}", *to_ip, "pop {r3}", "bx ip"]
        return [f"ldr r3, ={self.callee}", "bx r3"]
