/* Integer division, for compiled code and for C. This CPU has no divide instruction, but multiplies quickly. */
#include "arithmetic.inc"

        .section .iwram.text.pit_reciprocals, "ax", %progbits
        .global pit_reciprocals
pit_reciprocals:
        .set top_byte, 128
        .rept 128
        .byte   (0x20000 / (2 * top_byte + 1) + 1) / 2
        .set top_byte, top_byte + 1
        .endr

/* 2^32 / divisor, from 2 up. Most divisors are counts of a few things. */
#define LARGEST_SMALL 65
        .section .rodata.pit_small_reciprocals, "a", %progbits
        .balign 4
.Lsmall_reciprocals:
        .set divisor, 2
        .rept LARGEST_SMALL - 1
        .word   0x100000000 / divisor
        .set divisor, divisor + 1
        .endr

/* r0 / r1 in r0 and the remainder in r1. */
        routine __aeabi_uidivmod
        entry   __aeabi_uidiv
        entry   __udivsi3
        subs    r2, r0, r1
        bcc     .Lquotient_is_zero
        cmp     r2, r1                  /* as when an index wraps round */
        bcc     .Lquotient_is_one
        sub     r2, r1, #2
        cmp     r2, #LARGEST_SMALL - 2
        bhi     .Llarge_divisor
        ldr     r3, =.Lsmall_reciprocals
        ldr     r2, [r3, r2, lsl #2]
        umull   r3, r12, r2, r0         /* the quotient, or one short of it */
        mul     r2, r12, r1
        sub     r2, r0, r2
        subs    r1, r2, r1
        movcc   r1, r2
        adc     r0, r12, #0
        bx      lr
.Llarge_divisor:
        cmp     r1, #1
        movls   r1, #0
        bxls    lr
        push    {r4, r5}
        invert_divisor
        mov     r3, r0
        mov     r0, #0
        finish_division
        mov     r1, r3
        pop     {r4, r5}
        bx      lr
.Lquotient_is_one:
        mov     r1, r2
        mov     r0, #1
        bx      lr
.Lquotient_is_zero:
        mov     r1, r0
        mov     r0, #0
        bx      lr
        .ltorg

/* The same for signed words: the quotient is toward zero, and the remainder has the dividend's sign. */
        routine __aeabi_idivmod
        entry   __aeabi_idiv
        entry   __divsi3
        entry   pit_int_quotient
        orrs    r2, r0, r1
        bpl     __aeabi_uidivmod
        push    {r0, r1, r2, lr}
        cmp     r0, #0
        rsbmi   r0, r0, #0
        cmp     r1, #0
        rsbmi   r1, r1, #0
        bl      __aeabi_uidivmod
        pop     {r2, r3, r12, lr}
        teq     r2, r3
        rsbmi   r0, r0, #0
        cmp     r2, #0
        rsbmi   r1, r1, #0
        bx      lr

/* The remainder of two tagged integers is the tagged remainder. */
        routine pit_num_remainder
        test_integers
        bne     .Lgeneral_remainder
        cmp     r1, #0
        beq     .Lgeneral_remainder
        entry   pit_int_remainder
        push    {r0, lr}
        bl      __aeabi_idivmod
        mov     r0, r1
        pop     {r1, lr}
        bx      lr
.Lgeneral_remainder:
        hand_to pit_general_remainder
