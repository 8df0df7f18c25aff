"""Earth: terrain from a picture, with real cities, landmarks and deposits."""

import math

import numpy as np

from earth_geography import DEPOSITS
from earth_places import STRUCTURES, UNITS
from earth_terrain import terrain_from
from raster import HEIGHT, WIDTH, noise, oval, position
from terrains import FOREST, GRASS, HILLS, JUNGLE, LAND, MOUNTAINS, PLAINS, TALL, WATER

SHAPE = f"--size {WIDTH}x{HEIGHT} --projection overhead --wrap horizontal"
FOUND_ON = {"Ore": LAND, "Crops": (GRASS, PLAINS), "Wood": (FOREST, JUNGLE), "Stone": LAND}


def draw(sheet, picture):
    sheet.describe(
        "Earth",
        description="The whole planet, with real cities, wrapping east to west.",
        credit="Made with Natural Earth (naturalearthdata.com), public domain.",
    )
    for (y, x), terrain in np.ndenumerate(terrain_from(picture)):
        sheet.terrain[x, y] = terrain
    add_structures(sheet)
    add_units(sheet)
    add_deposits(sheet)


def add_structures(sheet):
    places = [
        (kind, owner, *place)
        for owner, kinds in STRUCTURES.items()
        for kind, group in kinds.items()
        for place in group
    ]
    # The largest have the fewest sites to choose from, so they choose first.
    places.sort(key=lambda place: -sheet.kinds[place[0]]["footprint"])
    for kind, owner, name, lat, lon in places:
        anchor = site(sheet, kind, lat, lon)
        for cell in sheet.footprint(kind, anchor):
            clear_view(sheet, cell)
        sheet.build(kind, anchor, owner, name, HILLS if kind == "Mine" else GRASS)


def site(sheet, kind, lat, lon):
    """The free anchor that best trades nearness to the true spot against filling in water."""
    x, y = position(lat, lon)
    half = sheet.kinds[kind]["footprint"] / 2

    def cost(anchor):
        cells = sheet.footprint(kind, anchor)
        if any(cell in sheet.built or cell not in sheet.terrain for cell in cells):
            return math.inf
        wet = sum(sheet.terrain[cell] in WATER for cell in cells)
        return math.dist((anchor[0] + half, anchor[1] + half), (x, y)) + 1.5 * wet

    return min(sheet.around((int(x), int(y)), reach=4), key=cost)


def clear_view(sheet, cell):
    """Lowers the trees and peaks on a cell, beside it and in front of it."""
    for near in (sheet.step(cell, *step) for step in [(0, 0), (-1, 0), (1, 0), (0, 1)]):
        if sheet.terrain[near] in TALL:
            sheet.terrain[near] = HILLS if sheet.terrain[near] == MOUNTAINS else GRASS


def add_units(sheet):
    for owner, stacks in UNITS.items():
        for kinds, lat, lon in stacks:
            x, y = map(int, position(lat, lon))
            free = [
                cell
                for cell in sheet.around((x, y), reach=3)
                if cell not in sheet.built and (sheet.terrain[cell] in WATER) == ("Ship" in kinds)
            ]
            cell = min(free, key=lambda cell: math.dist(cell, (x, y)))
            clear_view(sheet, cell)
            sheet.muster(kinds, cell, owner)


def add_deposits(sheet):
    """Richest in the middle of a region, with gaps so that the ground shows through."""
    for seed, (material, regions) in enumerate(DEPOSITS.items(), 40):
        nearness = 1 - np.min([oval(lat, lon, r, 1.3 * r) for lat, lon, r in regions], axis=0)
        richness = nearness + 0.3 * noise(seed, 0.9)
        for y, x in np.argwhere((nearness > 0) & (richness > 0.25)).tolist():
            if sheet.terrain[x, y] in FOUND_ON[material]:
                sheet.deposits[x, y] = (material, 50 * round(4 + 24 * richness[y, x]))
