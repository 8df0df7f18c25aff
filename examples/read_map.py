#!/usr/bin/env python3
"""Prints a cell of a .json world, what stands on it and its neighbours, and counts each terrain.

python3 examples/read_map.py sample_maps/wardens-cross.json 18 18
"""

import json
import sys
from collections import Counter

DIRECTIONS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
SQUARE_STEPS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def value(line, x):
    """A row has a list of values, or one value for all its cells."""
    return line[x] if isinstance(line, list) else line


def steps(game_map, x, y):
    """For maps that are staggered as Tilewright makes them, with odd rows pushed right or odd columns down."""
    right, left, down, up = y % 2, y % 2 - 1, x % 2, x % 2 - 1
    return {
        "layered": [(0, -2), (right, -1), (1, 0), (right, 1), (0, 2), (left, 1), (-1, 0), (left, -1)],
        "hex-pointy": [None, (right, -1), (1, 0), (right, 1), None, (left, 1), (-1, 0), (left, -1)],
        "hex-flat": [(0, -1), (1, up), None, (1, down), (0, 1), (-1, down), None, (-1, up)],
    }.get(game_map["projection"], SQUARE_STEPS)


def neighbours(game_map, x, y):
    width, height, wrap = game_map["width"], game_map["height"], game_map["wrap"]
    rows_meet = game_map["projection"] not in ("layered", "hex-pointy") or height % 2 == 0
    columns_meet = game_map["projection"] != "hex-flat" or width % 2 == 0
    for name, step in zip(DIRECTIONS, steps(game_map, x, y)):
        if step is None:
            continue
        dx, dy = step
        to_x = (x + dx) % width if wrap in ("horizontal", "both") and columns_meet else x + dx
        to_y = (y + dy) % height if wrap in ("vertical", "both") and rows_meet else y + dy
        if 0 <= to_x < width and 0 <= to_y < height:
            yield name, to_x, to_y


def main(path, x, y):
    with open(path, encoding="utf-8-sig") as file:
        world = json.load(file)
    game_map = world["maps"][0]
    rows = {row["y"]: row for row in game_map["rows"]}
    names = {kind["code"]: kind["name"] for kind in world["catalog"]["terrains"]}

    def terrain(x, y):
        return names.get(value(rows[y]["terrain"], x), "none")

    print(f"({x}, {y}): {terrain(x, y)}")
    stack = [unit for unit in rows[y]["units"] if unit["x"] == x]
    for unit in sorted(stack, key=lambda unit: -unit["order"]):
        print(f"unit: {unit['kind']}")
    for name, to_x, to_y in neighbours(game_map, x, y):
        print(f"{name} ({to_x}, {to_y}): {terrain(to_x, to_y)}")

    structures, units = (sum(len(row[key]) for row in rows.values()) for key in ("structures", "units"))
    print(f"{structures} structures, {units} units")
    tally = Counter(value(row["terrain"], x) for row in rows.values() for x in range(game_map["width"]))
    for code, cells in sorted(tally.items()):
        print(f"terrain {code}: {cells} cells")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit("usage: read_map.py FILE X Y")
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
