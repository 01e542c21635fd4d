"""Asks hanoi for optima as JSON, and prints what one-way traffic costs over the classic rules."""

import json
import subprocess
import sys


def optimum(variant: str, disks: int) -> int:
    """The proved least cost. Any other ending stops the script with its reason."""
    command = ["hanoi", "solve", variant, "-n", str(disks), "--count", "--prove", "--json"]
    reply = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    if "error" in reply:
        sys.exit(reply["error"]["message"])
    if reply["status"] != "optimal":
        sys.exit(f"{variant} at {disks} disks is {reply['status']}")
    # Costs are strings, since they outgrow a double.
    return int(reply["cost"])


if __name__ == "__main__":
    for size in map(int, sys.argv[1:]):
        print(size, optimum("cyclic", size) - optimum("classic", size))
