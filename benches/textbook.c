/* The recursive program of every textbook, as a yardstick for printing moves. */
#include <stdio.h>
#include <stdlib.h>

static void move_tower(int disks, char from, char to, char spare) {
    if (disks == 0) return;
    move_tower(disks - 1, from, spare, to);
    printf("Move disk %d from %c to %c\n", disks, from, to);
    move_tower(disks - 1, spare, to, from);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    move_tower(atoi(argv[1]), 'A', 'C', 'B');
    return 0;
}
