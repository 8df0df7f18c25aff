"""Indoor ground tiles. A tile is centred on a cell's corner, so cells meet along its middle lines."""

import math
import random

from grounds import fleck, scatter, speck
from palette import FLOOR, mix, tone
from scene import CELL
from svg import Pen, oval, polygon, polyline, rectangle, trace

HALF = CELL // 2
# An odd number, so that a joint falls on the cell boundary and none on the tile's border.
BOARDS = 5
# Ways to pave a quarter of a tile, as (x, y, width, height).
PAVINGS = (
    ((0, 0, 32, 32),),
    ((0, 0, 32, 32),),
    ((0, 0, 32, 18), (0, 18, 32, 14)),
    ((0, 0, 14, 32), (14, 0, 18, 32)),
    ((0, 0, 32, 16), (0, 16, 17, 16), (17, 16, 15, 16)),
)


def tile(colour):
    pen = Pen()
    # Oversized, so that no border pixel is left half covered at any scale.
    pen.fill(rectangle(-2, -2, CELL + 4, CELL + 4), colour)
    return pen


def floorboards(variant):
    base, width = FLOOR["floorboards"], CELL / BOARDS
    pen, own = tile(base), random.Random(f"floorboards/{variant}")
    seams, lips, nails = [], [], []
    # A board runs on into the next tile, so its tint depends on its row alone.
    for row, light in enumerate((0.04, -0.03, 0.08, 0, 0.06, 0.04)):
        top = (row - 0.5) * width
        pen.fill(rectangle(-2, top, CELL + 4, width), tone(base, light))
        seams.append(trace("M", -2, top, "h", CELL + 4))
        lips.append(trace("M", -2, top + 1, "h", CELL + 4))
        if row in (2, 4) and own.random() < 0.3:
            continue
        end = HALF if row in (0, 2, BOARDS) else own.choice((10, 18, 46, 54))
        seams.append(trace("M", end, top, "v", width))
        nails += [speck(end + x, top + width * share, 1) for x in (-2.4, 2.4) for share in (0.3, 0.72)]
    for light in (-0.13, 0.17):
        places = scatter(f"floorboards/{light}", variant, 15, 7)
        pen.stroke("".join(fleck(x, y, 12) for x, y in places), tone(base, light), 0.6)
    if variant % 2:
        pen.stroke(oval(own.uniform(22, 42), width * own.choice((1, 3, 4)), 2.4, 1.2), tone(base, -0.2), 0.8)
    pen.stroke("".join(lips), tone(base, 0.22), 0.8)
    pen.stroke("".join(seams), mix(base, "#5a3420", 0.55), 1)
    pen.stroke("".join(nails), tone(base, -0.33), 0.9)
    return pen.document(0, 0, CELL, CELL)


def flagstone(pen, chance, left, top, width, height):
    colour = mix(tone(FLOOR["flagstones"], chance.uniform(0, 0.13)), "#a5a4a6", chance.uniform(0, 0.3))
    left, top, right, foot = left + 0.6, top + 0.6, left + width - 0.6, top + height - 0.6
    a, b, c, d = (chance.uniform(0.6, 2.4) for _ in range(4))
    sunlit = [(left, foot - d), (left, top + a), (left + a, top), (right - b, top)]
    shaded = [(right, top + b), (right, foot - c), (right - c, foot), (left + d, foot)]
    pen.fill(polygon(sunlit + shaded), colour)
    pen.stroke(polyline([(x + 0.5, y + 0.5) for x, y in sunlit]), tone(colour, 0.22), 0.8)
    if width == height == HALF and chance.random() < 0.4:
        pen.stroke(trace("M", left + chance.uniform(8, 22), top, "l2 5-3 3 1.5 4"), tone(colour, -0.18), 0.7)


def flagstones(variant):
    base = FLOOR["flagstones"]
    pen, own = tile(tone(base, -0.2)), random.Random(f"flagstones/{variant}")
    for left in (0, HALF):
        for top in (0, HALF):
            for x, y, width, height in own.choice(PAVINGS):
                flagstone(pen, own, left + x, top + y, width, height)
    for light in (-0.1, 0.22):
        places = scatter(f"flagstones/{light}", variant, 14, 3)
        pen.stroke("".join(speck(x, y, 5) for x, y in places), tone(base, light), 1.1)
    # Heavier between cells than within them, so that cells can be counted.
    pen.stroke(trace("M", HALF, -2, "v", CELL + 4, "M", -2, HALF, "h", CELL + 4), tone(base, -0.3), 1.3)
    return pen.document(0, 0, CELL, CELL)


def facet(x, y, reach):
    """The corners of a chip of rock, from its lower left. The same wherever the tile wraps."""
    chance = random.Random(f"{x % CELL:.2f}/{y % CELL:.2f}")
    spokes = [(math.tau * (step + chance.uniform(2, 2.7)) / 6, reach * chance.uniform(0.55, 1)) for step in range(6)]
    return [(x + length * math.cos(angle), y + length * math.sin(angle)) for angle, length in spokes]


def rock(variant):
    pen = tile(FLOOR["rock"])
    hollows = scatter("rock/hollows", variant, 10, 11)
    pen.fill("".join(polygon(facet(x, y, 11)) for x, y in hollows), "#3a3643")
    for tint, count, reach in (("#44404d", 18, 9), ("#413d4a", 16, 6)):
        facets = [facet(x, y, reach - 0.5) for x, y in scatter(f"rock/{tint}", variant, count, reach)]
        pen.fill("".join(map(polygon, facets)), tint)
        pen.stroke("".join(polyline(points[:3]) for points in facets), "#504b5a", 0.8)
        pen.stroke("".join(polyline(points[3:]) for points in facets), "#302c39", 1)
    return pen.document(0, 0, CELL, CELL)


FLOORS = {"floorboards": floorboards, "flagstones": flagstones, "rock": rock}
