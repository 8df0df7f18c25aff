"""Raw materials at four levels of richness, dark-edged so that they show on any terrain."""

from palette import BASALT, COPPER, GOLD, INK, SOIL, WHEAT, tone
from parts import haystack, log_pile, spaced
from relief import rock
from solids import box, corners, ground_shadow
from svg import polygon, rectangle, trace

RICHEST = 4

# For each richness, its heaps as (right, near, scale).
HEAPS = (
    ((0, 12, 0.9),),
    ((-11, 4, 1.05), (13, 16, 0.85)),
    ((0, -6, 1.15), (-16, 14, 0.95), (16, 17, 1.05)),
    ((0, -14, 1.15), (-17, 2, 1.1), (17, 3, 1.15), (-11, 22, 0.95), (13, 23, 1.05)),
)


def crystal(pen, colours):
    shade, body, light = colours
    pen.fill("M-2 0L-2.8-8 0-12 2.8-8 2 0Z", body, edge=INK, width=0.9)
    pen.fill("M-1.6-.4L-2.3-7.9 0-11.2-.5-.4Z", light)
    pen.fill("M1.6-.4L2.3-7.9.9-7 .7-.4Z", shade)


def nugget(pen, _random):
    for x, scale, turn, colours in ((-3, 0.75, -32, GOLD), (3, 0.7, 34, COPPER), (0, 1, 0, GOLD)):
        crystal(pen.moved(x, 1, scale, turn), colours)


def heaps(scene, richness):
    """Ground places and sizes of the heaps. They spread sideways on a diamond, which is wide and low."""
    for right, near, scale in HEAPS[richness - 1]:
        yield *scene.place(right, near), scale


def ore(scene, richness):
    for index, (x, y, scale) in enumerate(heaps(scene, richness)):
        pen = scene.sprite(x, y, scale)
        rock(pen.moved(-2, -2, 1.45), scene.random, BASALT)
        pen.stroke("M-9.5-9l3 3.5 3.5 .5 1 4", COPPER[1] if index % 2 else GOLD[1], 1.5)
        nugget(pen.moved(5, 0, 1.15, 10), scene.random)
        rock(pen.moved(4, 4, 0.6), scene.random, BASALT)
        pen.glint(9, -13, 3)


def wheat_row(scene, x, y, length):
    frame = scene.frame(x, y, aligned=True)
    feet = [frame.point(along, 0) for along in spaced(length, 3.6)]
    tips = [(x + scene.random.uniform(-0.8, 0.8), y - scene.random.uniform(5, 7)) for x, y in feet]
    stalks = "".join(trace("M", foot, "L", tip) for foot, tip in zip(feet, tips))
    ears = "".join(trace("M", tip, "l.5-2.6") for tip in tips)
    frame.pen.stroke(stalks + ears, "#8f6124", 4.2)
    frame.pen.stroke(stalks, "#e5b442", 2.6)
    frame.pen.stroke(ears, tone(WHEAT, 0.35), 2.6)


def crops(scene, richness):
    width, rows = ((22, 2), (34, 3), (46, 4), (56, 5))[richness - 1]
    depth = rows * 10.5
    scene.floor.fill(rectangle(-width / 2, -depth / 2, width, depth), SOIL, edge=tone(SOIL, -0.45), width=1.6)
    for y in spaced(depth, 10.5):
        wheat_row(scene, 0, y + 2, width - 3)
    for index in range((richness + 1) // 2):
        scene.plant(haystack, width / 2 - 4 - index * 13, min(depth / 2 + 5, 28), 0.85)


def wood(scene, richness):
    for x, y, scale in heaps(scene, richness):
        scene.plant(log_pile, x, y, 0.92, 3 if scale > 1 else 2)


def block(frame):
    width, depth, height = 9, 11, 7
    foot, top = corners(width, depth, 0), corners(width, depth, height)
    frame.pen.stroke(polygon([frame.point(*corner) for corner in foot[:3] + top[2:] + top[:1]]), INK, 1.8)
    for pen, _ in box(frame, width, depth, height, "#f1ebdd"):
        pen.stroke("M-2.5-4.6h2M.5-2.2h2", INK, 0.6, 0.3)


def stone(scene, richness):
    for x, y, scale in heaps(scene, richness):
        frame = scene.frame(x, y - 2)
        ground_shadow(frame, 12)
        block(frame.at(-4.8, 0))
        block(frame.at(4.8, 1))
        if scale > 1:
            block(frame.at(0, 0, 7))


MATERIALS = {"ore": ore, "crops": crops, "wood": wood, "stone": stone}
