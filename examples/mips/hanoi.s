# The Tower of Hanoi lab. Reads the number of disks, and moves them from peg one to peg three.

        .data
prompt: .asciiz "Number of disks: "
first:  .asciiz "Move disk from "
between: .asciiz " to "
newline: .asciiz "\n"
one:    .asciiz "one"
two:    .asciiz "two"
three:  .asciiz "three"

        .text
        .globl main
main:   la    $a0, prompt
        li    $v0, 4            # print a string
        syscall
        li    $v0, 5            # read an integer
        syscall
        move  $a0, $v0
        la    $a1, one          # source
        la    $a2, three        # goal
        la    $a3, two          # spare
        jal   hanoi
        li    $v0, 10           # exit
        syscall

# hanoi(disks: $a0, source: $a1, goal: $a2, spare: $a3)
hanoi:  beqz  $a0, done
        addiu $sp, $sp, -20
        sw    $ra, 0($sp)
        sw    $a0, 4($sp)
        sw    $a1, 8($sp)
        sw    $a2, 12($sp)
        sw    $a3, 16($sp)

        addiu $a0, $a0, -1      # the smaller disks go aside
        lw    $a2, 16($sp)
        lw    $a3, 12($sp)
        jal   hanoi

        li    $v0, 4
        la    $a0, first
        syscall
        lw    $a0, 8($sp)
        syscall
        la    $a0, between
        syscall
        lw    $a0, 12($sp)
        syscall
        la    $a0, newline
        syscall

        lw    $a0, 4($sp)       # and come back on top
        addiu $a0, $a0, -1
        lw    $a1, 16($sp)
        lw    $a2, 12($sp)
        lw    $a3, 8($sp)
        jal   hanoi

        lw    $ra, 0($sp)
        addiu $sp, $sp, 20
done:   jr    $ra
