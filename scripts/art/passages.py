"""Ways out of a map that lie in a cell: a magic link and stairs."""

import math

from palette import INK, MASONRY, SHADE, WHITE, mix, tone
from scene import SQUARE
from solids import inked_box
from svg import oval, polygon, polyline, rectangle

VIOLET = "#8d63f5"
AZURE = "#8fd8ff"
GLOOM = "#14111f"
STEPS = 5


def link(scene):
    floor = scene.floor
    floor.haze(0, 0, 32, 32, VIOLET, 0.9)
    floor.fill(oval(0, 0, 22), "#3b2c96", 0.85, "#2a1f66", 6)
    floor.haze(0, 0, 15, 15, "#5d8cff", 0.9)
    turns = [(3 + step * 1.5, step * 0.27) for step in range(13)]
    arms = "".join(
        polyline([(r * math.cos(a + math.tau * arm / 3), r * math.sin(a + math.tau * arm / 3)) for r, a in turns])
        for arm in range(3)
    )
    floor.stroke(arms, AZURE, 2.2)
    floor.stroke(oval(0, 0, 22), VIOLET, 4)
    floor.stroke(oval(0, 0, 22), "#e6dcff", 1.4)
    floor.haze(0, 0, 6, 6, WHITE, 1)
    for x, y, size in ((-20, -17, 4), (22, 12, 3.4)):
        scene.sprite(x, y).glint(0, -2, size)


def stairs_up(scene):
    flat = scene.view is SQUARE
    # From overhead height reads as distance, so the flight is shorter there to stay in its cell.
    tread, rise, front = (7, 5, 27) if flat else (10, 5.6, 25)
    frame = scene.frame(0, 0, aligned=True)
    scene.floor.fill(rectangle(-21, front + 3 - tread * STEPS, 49, tread * STEPS), SHADE, 0.25)
    for step in reversed(range(STEPS)):
        y, height = front - tread * (step + 0.5), rise * (step + 1)
        stone = tone(MASONRY, 0.1 * step - 0.14)
        if flat:
            inked_box(frame.at(0, y), 40, tread, height, tone(MASONRY, -0.2), stone)
            for x in (-22.5, 22.5):
                inked_box(frame.at(x, y), 5, tread, height + 3, tone(MASONRY, -0.25), tone(stone, -0.08))
        else:
            inked_box(frame.at(0, y), 48, tread, height, tone(MASONRY, -0.12), stone)
    pointer(frame.sprite(0, front - tread * 2.5, rise * 3), -1)


def pointer(pen, down):
    """A small arrow, since steps look much alike from either end."""
    arrow = polygon([(x, y * down) for x, y in ((0, 8), (7, 0), (3, 0), (3, -7), (-3, -7), (-3, 0), (-7, 0))])
    pen.fill(arrow, "#58b7f0", edge=INK, width=1.3)


def stairs_down(scene):
    floor, half = scene.floor, 22
    opening = rectangle(-half, -half, 2 * half, 2 * half)
    floor.fill(rectangle(-half - 5, -half - 5, 2 * half + 10, 2 * half + 10), MASONRY, edge=INK, width=1.1)
    floor.stroke("".join(f"M{at}-27v54M-27 {at}h54" for at in (-11, 0, 11)), SHADE, 0.7, 0.3)
    floor.fill(opening, mix(MASONRY, GLOOM, 0.8))
    # Painted flat, each step shifted as its depth would shift it, so that the rim hides the rest.
    left, right = (1.5, 1.5) if scene.view is SQUARE else (3.6, 0)
    pitch = 2 * half / (STEPS + 0.6)
    for step in range(STEPS + 1):
        x, y = left * (step + 1) - half, pitch * step - half
        width, dark = half - right * (step + 1) - x, min(1, 0.12 + step * 0.18)
        floor.fill(rectangle(x, y, width, half - y), mix(MASONRY, GLOOM, dark))
        riser = [(x - left, y), (x + width + right, y), (x + width, y + 3), (x, y + 3)]
        floor.fill(polygon(riser), mix(MASONRY, GLOOM, min(1, dark + 0.3)))
    floor.stroke(opening, INK, 1.2)
    pointer(scene.frame(0, 0, aligned=True).sprite(), 1)
