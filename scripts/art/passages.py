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


def pointer(pen, down):
    """A small arrow, since steps look much alike from either end."""
    arrow = polygon([(x, y * down) for x, y in ((0, 8), (7, 0), (3, 0), (3, -7), (-3, -7), (-3, 0), (-7, 0))])
    pen.fill(arrow, "#58b7f0", edge=INK, width=1.3)


def stairs_up(scene):
    # From overhead the flight is shorter, to stay in its cell, and tapers, or it looks like a ladder.
    tread, rise, front, taper = (6.4, 5.2, 27, 5) if scene.view is SQUARE else (10, 5.6, 25, 0)
    frame = scene.frame(0, 0, aligned=True)
    scene.floor.fill(rectangle(-22, front + 3 - tread * STEPS, 51, tread * STEPS), SHADE, 0.25)
    for step in range(STEPS):
        block = frame.at(0, front - tread * (STEPS + step) / 2, rise * step)
        stone = tone(MASONRY, 0.14 * step - 0.1)
        inked_box(block, 52 - taper * step, tread * (STEPS - step), rise, tone(MASONRY, -0.26), stone)
    pointer(frame.sprite(0, front - tread * 2.5, rise * 3), -1)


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
