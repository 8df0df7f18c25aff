"""Raw materials at four levels of richness, dark-edged so that they show on any terrain."""

from palette import BASALT, COPPER, GOLD, INK, SOIL, WHEAT, tone
from parts import log_pile, sheaf, spaced
from relief import rock
from solids import box, corners, ground_shadow
from svg import polygon, rectangle, trace

RICHEST = 4

# For each richness, where its heaps stand and how big they are.
HEAPS = (
    ((2, 8, 0.85),),
    ((-9, 2, 1.05), (13, 14, 0.8)),
    ((0, -9, 1.2), (-15, 15, 0.9), (16, 14, 0.95)),
    ((-13, -13, 1.15), (16, -11, 1), (0, 4, 1.3), (-17, 21, 0.9), (17, 21, 1)),
)


def crystal(pen, colours):
    shade, body, light = colours
    pen.fill("M-2 0L-2.8-8 0-12 2.8-8 2 0Z", body, edge=INK, width=0.9)
    pen.fill("M-1.6-.4L-2.3-7.9 0-11.2-.5-.4Z", light)
    pen.fill("M1.6-.4L2.3-7.9.9-7 .7-.4Z", shade)


def nugget(pen, _random):
    for x, scale, turn, colours in ((-3, 0.75, -32, GOLD), (3, 0.7, 34, COPPER), (0, 1, 0, GOLD)):
        crystal(pen.moved(x, 1, scale, turn), colours)


def ore(scene, richness):
    for x, y, scale in HEAPS[richness - 1]:
        pen = scene.sprite(x, y, scale)
        nugget(pen.moved(1, -9, 0.95, 8), scene.random)
        rock(pen.moved(0, 0, 1.35), scene.random, BASALT)
        pen.stroke("M-7-5l3 1.5 1 3.5M3-4l2.5 1.5 2-2", GOLD[1], 1.4)
        crystal(pen.moved(7, 3, 0.6, 25), GOLD)
        pen.glint(-4, -17, 2.6)


def wheat_row(scene, x, y, length):
    frame = scene.frame(x, y, aligned=True)
    feet = [frame.point(along, 0) for along in spaced(length, 3.6)]
    tips = [(x + scene.random.uniform(-0.8, 0.8), y - scene.random.uniform(5, 7)) for x, y in feet]
    stalks = "".join(trace("M", foot, "L", tip) for foot, tip in zip(feet, tips))
    ears = "".join(trace("M", tip, "l.5-2.6") for tip in tips)
    frame.pen.stroke(stalks + ears, "#7a5022", 4.2)
    frame.pen.stroke(stalks, "#dca93c", 2.6)
    frame.pen.stroke(ears, tone(WHEAT, 0.35), 2.6)


def crops(scene, richness):
    width, rows = ((20, 1), (30, 2), (42, 3), (54, 5))[richness - 1]
    depth = rows * 10.5
    scene.floor.fill(rectangle(-width / 2, -depth / 2, width, depth), SOIL, edge=tone(SOIL, -0.45), width=1.6)
    for y in spaced(depth, 10.5):
        wheat_row(scene, 0, y + 2, width - 3)
    for index in range((richness + 1) // 2):
        scene.plant(sheaf, width / 2 - 4 - index * 13, min(depth / 2 + 6, 29), 0.9)


def wood(scene, richness):
    for x, y, scale in HEAPS[richness - 1]:
        scene.plant(log_pile, x, y, min(scale + 0.05, 1), 3 if scale > 1 else 2)


def stone(scene, richness):
    for x, y, scale in HEAPS[richness - 1]:
        frame = scene.frame(x, y)
        ground_shadow(frame, 11)
        places = [(0, -4, 0), (0, 4, 0)] + [(-1, -1, 7)] * (scale > 0.9)
        for place in places:
            block, size = frame.at(*place), 12 * min(scale, 1.1)
            foot, top = corners(size, 7.5, 0), corners(size, 7.5, 7)
            outline = [block.point(*corner) for corner in foot[:3] + top[2:] + top[:1]]
            block.pen.stroke(polygon(outline), INK, 2)
            box(block, size, 7.5, 7, "#efece6")


MATERIALS = {"ore": ore, "crops": crops, "wood": wood, "stone": stone}
