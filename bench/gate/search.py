"""The same as search.c, for gate-accuracy.py."""
import sys

SEARCHES = 100
TOP, BOTTOM, NORTH, SOUTH, EAST, WEST = range(6)
WIDTH = 22
ROLLS = {-WIDTH: (NORTH, SOUTH, BOTTOM, TOP, EAST, WEST),
         WIDTH: (SOUTH, NORTH, TOP, BOTTOM, EAST, WEST),
         1: (EAST, WEST, NORTH, SOUTH, BOTTOM, TOP),
         -1: (WEST, EAST, NORTH, SOUTH, TOP, BOTTOM)}


def search(cells: str) -> bool:
    queue = [(cells.index("S"), WEST)]
    seen = set(queue)
    for cell, place in queue:
        for step, roll in ROLLS.items():
            state = (cell + step, roll[place])
            if cells[cell + step] != "*" and state not in seen:
                seen.add(state)
                queue.append(state)
    return (cells.index("H"), BOTTOM) in seen


words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    rows = ["", *(next(words) for _ in range(int(next(words)))), ""]
    forest = "".join(f"*{row}".ljust(WIDTH, "*") for row in rows)
    print("Yes" if all([search(forest) for _ in range(SEARCHES)]) else "No")
