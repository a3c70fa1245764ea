/* A board for qemu-arm, which gives Thumb code Linux's `write` and `exit`. The exit status is
 * main's, or 3 if the call stack went deeper than STACK_BYTES. */
#define STACK_BYTES 4096
#define GUARD_BYTES 8192

    .syntax unified
    .thumb
    .text
    .global _start, board_write, board_lexicon, board_lexicon_size

    .thumb_func
_start:
    ldr r0, =stack_top
    mov sp, r0
    bl main
    ldr r1, =guard
    add r2, r1, #GUARD_BYTES
1:  ldr r3, [r1], #4
    cmp r3, #0
    it ne
    movne r0, #3
    cmp r1, r2
    bne 1b
    movs r7, #1
    svc #0

    .thumb_func
board_write:
    push {r7, lr}
    mov r2, r1
    mov r1, r0
    movs r0, #1
    movs r7, #4
    svc #0
    pop {r7, pc}

    .section .lexicon, "a"
    .balign 4
board_lexicon_size:
    .word lexicon_end - board_lexicon
board_lexicon:
    .incbin "words.vbt"
lexicon_end:

    .section .stack, "aw", %nobits
    .balign 8
guard:
    .space GUARD_BYTES + STACK_BYTES
stack_top:
