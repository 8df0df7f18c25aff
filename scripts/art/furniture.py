"""Objects that nearly fill a cell."""

import math

from palette import BARK, COBALT, CRIMSON, GOLD, INK, MASONRY, OAK, PLASTER, SAPWOOD, SHADE, STEEL, TIMBER, WHITE, tone
from parts import spaced
from scene import SQUARE
from solids import band, brightness, disc, drum, edges, ground_shadow, inked_box, near_side
from svg import between, oval, polygon, rectangle, trace

DEAL = "#cf9d5e"
BINDINGS = (CRIMSON, COBALT, OAK[1], GOLD[1], PLASTER, "#8e5aa8")


def placed(scene, drop):
    """A frame which on a square is set `drop` low, so that a tall object keeps to its cell."""
    return scene.frame(0, drop if scene.view is SQUARE else 0)


def underneath(frame, width, depth):
    shape = rectangle(2 - width / 2, 1.5 - depth / 2, width, depth)
    floor = frame.floor()
    floor.stroke(shape, SHADE, 4, 0.1)
    floor.fill(shape, SHADE, 0.24)


def table(scene):
    frame = placed(scene, 9)
    underneath(frame, 42, 30)
    for x, y in ((-17, -11), (17, -11), (-17, 11), (17, 11)):
        inked_box(frame.at(x, y), 4, 4, 15, TIMBER)
    inked_box(frame.at(0, 0, 15), 44, 32, 3.5, TIMBER, DEAL)
    top = frame.floor(18.5)
    top.stroke("M-22-8h44M-22 0h44M-22 8h44", BARK, 0.7, 0.55)
    top.fill(oval(-8, 2, 7.5), PLASTER, edge=INK, width=0.7)
    loaf = frame.sprite(-8, 2, 20)
    loaf.fill("M-5 1Q-5-4 0-4T5 1Q0 3-5 1Z", "#d98a3d", edge=INK, width=0.7)
    loaf.stroke("M-2.4-2l1 1.6M1-2.4l1 1.6", SAPWOOD, 0.9)
    mug = frame.at(11, -3, 18.5)
    drum(mug, 2.8, 2.8, 6, STEEL)
    disc(mug.at(0, 0, 6), 2, BARK)


def crate(scene):
    frame = placed(scene, 12)
    underneath(frame, 35, 35)
    side, height = 35, 27
    panels = [(pen.moved(0, -height / 2), height) for pen, _ in inked_box(frame, side, side, height, DEAL)]
    for pen, tall in panels + [(frame.floor(height), side)]:
        x, y = side / 2 - 4, tall / 2 - 4
        pen.fill(rectangle(-x, -y, 2 * x, 2 * y), BARK, 0.34, BARK, 0.9)
        pen.stroke("".join(trace("M", at, -y, "v", 2 * y) for at in (-x / 2, 0, x / 2)), BARK, 0.7, 0.7)
        brace = polygon([(-x, y), (-x, y - 3), (x - 3, -y), (x, -y), (x, 3 - y), (3 - x, y)])
        pen.fill(brace, tone(DEAL, -0.04), edge=BARK, width=0.8)
        nails = (trace("M", a * (x + 2), b * (y + 2), "h.1") for a in (-1, 1) for b in (-1, 1))
        pen.stroke("".join(nails), INK, 1.3)


def inked_drum(frame, lower, upper, height):
    frame.pen.stroke(band(frame, lower, upper, height), INK, 1.8)
    drum(frame, lower, upper, height, MASONRY)


def pillar(scene):
    frame = placed(scene, 14)
    ground_shadow(frame, 22)
    inked_box(frame, 32, 32, 5, tone(MASONRY, -0.08))
    inked_drum(frame.at(0, 0, 5), 14, 12.5, 3.5)
    shaft = frame.at(0, 0, 8.5)
    inked_drum(shaft, 11, 10.4, 31)
    flutes = (trace("M", x, y, "v-27") for x, y in ((-8.6, -4.4), (-4.6, -2.4), (0, -1.8), (4.6, -2.4), (8.6, -4.4)))
    near_side(shaft, 11).stroke("".join(flutes), SHADE, 1, 0.2)
    inked_drum(frame.at(0, 0, 38), 10.6, 13, 4)
    inked_box(frame.at(0, 0, 42), 25, 25, 4, MASONRY)


def books(pen, chance, foot, half):
    x = -half
    while x < half - 3:
        width, height = min(chance.uniform(2.8, 4.4), half - x), chance.uniform(7, 10)
        if chance.random() < 0.9:
            pen.fill(rectangle(x, foot - height, width, height), chance.choice(BINDINGS), edge=INK, width=0.5)
        x += width


def bookshelf(scene):
    frame = placed(scene, 18)
    underneath(frame, 46, 16)
    (front, _), *_ = inked_box(frame, 45, 15, 42, TIMBER)
    for foot in (-3, -16, -29):
        front.fill(rectangle(-20, foot - 11, 40, 11), tone(BARK, -0.5))
        books(front, scene.random, foot, 19.5)
    inked_box(frame.at(0, 0, 42), 48, 17, 2.5, TIMBER, DEAL)


def bed(scene):
    frame = placed(scene, 7)
    underneath(frame, 31, 50)
    (head, _), *_ = inked_box(frame.at(0, -23), 31, 3, 22, TIMBER)
    head.stroke(rectangle(-12, -19.5, 24, 6), BARK, 0.8)
    inked_box(frame.at(0, 0, 3), 30, 43, 4, TIMBER)
    inked_box(frame.at(0, 0, 7), 28, 43, 4, PLASTER)
    frame.floor(12.5).fill("M-10-19Q0-21.5 10-19q2 4.5 0 9Q0-7.5-10-10q-2-4.5 0-9Z", WHITE, edge=INK, width=0.8)
    inked_box(frame.at(0, 8, 5.5), 30.5, 27, 6.5, "#c8484a")
    quilt = frame.floor(12)
    quilt.fill(rectangle(-15, -5.5, 30, 5), PLASTER, edge=INK, width=0.5)
    quilt.stroke("M-12 9l4-4 8 8 8-8 4 4-4 4-8-8-8 8Z", GOLD[2], 1)
    inked_box(frame.at(0, 23), 31, 3, 12, TIMBER)


def screen(scene):
    frame, height = placed(scene, 16), 36
    underneath(frame, 48, 10)
    # Shallow folds: in the diamond view a deeper one would turn every other leaf edge-on.
    hinges = [(x, 2.4 if index % 2 else -2.4) for index, x in enumerate(spaced(65, 13))]
    for index, (a, b) in enumerate(list(edges(hinges))[:-1]):
        width = math.dist(a, b)
        light = brightness(frame, [(*a, 0), (*b, 0), (*b, height), (*a, height)]) + (0.1 if index % 2 else -0.02)
        leaf = frame.plane((*between(a, b, 0.5), 0), ((b[0] - a[0]) / width, (b[1] - a[1]) / width, 0), (0, 0, -1))
        half = width / 2
        shape = trace("M", -half, "0V", -height, "q", half, -6, width, "0V0h-2v-2.5H", 2 - half, "V0Z")
        leaf.fill(shape, tone("#a8443a", light), edge=INK, width=1.2)
        leaf.fill(rectangle(1.9 - half, 1.5 - height, width - 3.8, height - 11), tone(PLASTER, light))
        spray = leaf.moved(0, -13 - index % 2 * 4)
        spray.stroke("M-3 1Q1-4 0-13M-.4-5l3-3", BARK, 0.9)
        spray.stroke("M0-13h.1M2.6-8h.1M-2.2-8.6h.1", "#e8718a", 3)


FURNITURE = {"table": table, "crate": crate, "pillar": pillar, "bookshelf": bookshelf, "bed": bed, "screen": screen}
