"""The textbook recursion, for `hanoi check --run`. It reads the number of disks."""


def move(disks: int, source: str, spare: str, target: str) -> None:
    if disks > 0:
        move(disks - 1, source, target, spare)
        print(f"disk {disks}: {source} -> {target}")
        move(disks - 1, spare, source, target)


if __name__ == "__main__":
    move(int(input("How many disks? ")), "A", "B", "C")
