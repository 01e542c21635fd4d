"""Times the package beside the binary, and beside Fast Downward.

python python/benchmark/speed.py target/release/hanoi
"""

import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path
from typing import Callable

import hanoi_lab as hl

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from fast_downward import optimal_plan


def seconds(call: Callable[[], object], calls: int = 1, tries: int = 5) -> float:
    return min(timeit.repeat(call, number=calls, repeat=tries)) / calls


def binary(*arguments: str) -> None:
    subprocess.run([sys.argv[1], *arguments], check=True, capture_output=True)


def calls() -> None:
    answer = "\n".join(map(str, hl.solve(disks=3).moves or []))
    one_way = {"rules": [{"kind": "move-graph", "forbid": ["C>A"]}]}
    puzzle = hl.Puzzle("four-peg", 10)
    position = puzzle.random_position(seed=1)
    move = puzzle.best_moves(position)[0]
    timed: dict[str, Callable[[], object]] = {
        "check of 3 disks": partial(hl.check, "classic", answer, disks=3),
        "check for a dict": partial(hl.check, one_way, answer, disks=3),
        "apply": partial(puzzle.apply, position, move),
        "moves": partial(puzzle.moves, position),
        "distance": partial(puzzle.distance, position),
        "best_moves": partial(puzzle.best_moves, position),
    }
    for name, call in timed.items():
        print(f"{name}: {seconds(call, 2000) * 1e6:.2f} microseconds")
    print(f"starting the binary: {seconds(partial(binary, 'solve', '-n', '3'), 20) * 1e6:.0f}")


def searches() -> None:
    for job, variant, disks in [("solve", "four-in-a-row", 21), ("explore", "four-peg", 17)]:
        # The two take turns, so that a busy moment of the machine falls on both.
        sides = [
            partial(getattr(hl, job), variant, disks),
            partial(binary, job, variant, f"-n{disks}"),
        ]
        rounds = [[seconds(side, tries=1) for side in sides] for _ in range(5)]
        ours, theirs = map(min, zip(*rounds))
        print(f"{job} {variant} {disks}: {ours:.2f} s, {ours / theirs:.3f} times the binary")


def planner() -> None:
    tasks = [
        ("classic", 13),
        ("weighted", 12),
        ("magnetic", 11),
        ("four-peg", 11),
        ("four-in-a-row", 11),
    ]
    for variant, disks in tasks:
        with tempfile.TemporaryDirectory() as folder:
            hl.export(variant, disks, out=folder)
            theirs = seconds(partial(optimal_plan, folder), tries=1)
        ours = seconds(partial(binary, "solve", variant, f"-n{disks}", "--threads=1"))
        print(f"{variant} {disks}: {theirs:.2f} s against {ours:.4f} s, {theirs / ours:.0f} times")


if __name__ == "__main__":
    calls()
    searches()
    planner()
