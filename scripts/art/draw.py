#!/usr/bin/env python3
"""Writes every picture under assets/art and assets/icons. The output is the same on every run."""

import sys
from pathlib import Path

# Set before the imports below, so that they leave no cache in the repository.
sys.dont_write_bytecode = True

import artifacts
import barriers
import cities
import facilities
import icons
import markers
import passages
import props
from characters import CHARACTERS, walker
from floors import FLOORS
from furniture import FURNITURE
from grounds import ground
from items import ITEMS
from materials import MATERIALS, RICHEST
from palette import GROUND
from scene import VIEWS, Scene
from signs import SIGNS
from symbols import symbols
from units import UNITS

ASSETS = Path(__file__).resolve().parents[2] / "assets"
GROUND_VARIANTS = 4

# For each kind with a single picture, what draws it and the side of its footprint in cells.
PIECES = {
    "village": (cities.village, 1),
    "town": (cities.town, 2),
    "city": (cities.city, 3),
    "castle": (facilities.castle, 2),
    "farm": (facilities.farm, 2),
    "mine": (facilities.mine, 1),
    "sawmill": (facilities.sawmill, 1),
    "watchtower": (facilities.watchtower, 1),
    "lighthouse": (facilities.lighthouse, 1),
    "obelisk": (artifacts.obelisk, 1),
    "stone-circle": (artifacts.stone_circle, 2),
    "temple": (artifacts.temple, 3),
    "missing": (markers.missing_sign, 1),
    **{name: (draw, 1) for name, draw in (UNITS | ITEMS | CHARACTERS | SIGNS | FURNITURE).items()},
}

# For each fitting on an edge, what draws it and how many ways it can be turned.
EDGE_FITTINGS = {
    "wall": (barriers.wall, 2),
    "door": (barriers.door, 2),
    "locked-door": (barriers.locked_door, 2),
    "one-way": (barriers.one_way, 4),
}
# Fittings that lie or stand in a cell, and so have a single picture.
CELL_FITTINGS = {
    "link": passages.link,
    "stairs-up": passages.stairs_up,
    "stairs-down": passages.stairs_down,
    "walker": walker,
}


def upright(name, number, draw, *details, cells=1):
    for view in VIEWS:
        scene = Scene(view, f"{name}/{number}", cells)
        draw(scene, *details)
        yield f"art/{name}/{view.name}-{number}", scene.document()


def pictures():
    """Every picture, as its path under assets and its text."""
    for name in GROUND:
        for number in range(1, GROUND_VARIANTS + 1):
            yield f"art/{name}/ground-{number}", ground(name, number)
        for variant in range(props.variants(name)):
            yield from upright(name, variant + 1, props.furnish, name, variant)
    for name, draw in FLOORS.items():
        for number in range(1, GROUND_VARIANTS + 1):
            yield f"art/{name}/ground-{number}", draw(number)
    for name, draw in MATERIALS.items():
        for richness in range(1, RICHEST + 1):
            yield from upright(name, richness, draw, richness)
    for name, (draw, cells) in PIECES.items():
        yield from upright(name, 1, draw, cells=cells)
    for name, (draw, turns) in EDGE_FITTINGS.items():
        for turn in range(turns):
            yield from upright(f"fittings/{name}", turn + 1, draw, 90 * turn)
    for name, draw in CELL_FITTINGS.items():
        yield from upright(f"fittings/{name}", 1, draw)
    yield "art/missing/ground-1", markers.missing_ground()
    yield "art/badge/plate", markers.plate()
    for value in range(10):
        yield f"art/badge/digit-{value}", markers.digit(value)
    for name, text in symbols():
        yield f"art/symbols/{name}", text
    for name in icons.ICONS:
        yield f"icons/{name}", icons.icon(name)
    yield "icons/app", icons.application_icon()


def main():
    written = dict(pictures())
    for name, text in written.items():
        path = ASSETS / f"{name}.svg"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    print(f"{len(written)} pictures, {sum(map(len, written.values())) // 1000} kB")


if __name__ == "__main__":
    main()
