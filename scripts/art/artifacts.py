"""Relics of an older age: the obelisk, the stone circle and the temple."""

import math

from palette import DIRT, EMERALD, GOLD, INK, LAWN, LIME, OAK, OWNER, PAVING, SHADE, tone
from parts import banner, spaced, stonework, yard
from plants import bush, cloud, fern, flowers, palm
from relief import rock
from scene import SQUARE
from solids import box, drum, face, ground_shadow, pyramid
from svg import oval, polyline, rectangle, trace

OLD_STONE = "#e2c994"
SARSEN = "#cfc9bd"


def gem(pen):
    """A floating crystal. Its halo is stacked discs, so that no gradient depends on the owner."""
    for radius in (15, 12.5, 10):
        pen.fill(oval(0, 0, radius), OWNER, 0.1)
    pen.fill("M0-10L6-2 0 10-6-2Z", OWNER, edge=INK, width=0.8)
    pen.fill("M0-10L-6-2 0 0Z", "#fff", 0.55)
    pen.fill("M0-10L6-2 0 0Z", "#fff", 0.2)
    pen.fill("M0 10L6-2 0 0Z", "#000", 0.28)
    pen.glint(6, -8, 3)


def brazier(frame):
    drum(frame, 2, 3.6, 5, "#7a6a62")
    flame = frame.sprite(z=5)
    flame.haze(0, -3, 8, 8, GOLD[2], 0.5)
    flame.fill("M0 1Q-5-1-1.6-5Q0-7 0-10Q6-2 0 1Z", "#f58a34")
    flame.fill("M0 .5Q-2.6-1 .2-5Q3-1 0 .5Z", GOLD[2])


def obelisk(scene):
    yard(scene, 26, PAVING)
    frame = scene.frame(0, 0)
    ground_shadow(frame, 17)
    box(frame, 25, 25, 3, OLD_STONE)
    box(frame.at(0, 0, 3), 18, 18, 5, OWNER, top=OLD_STONE)
    for pen, _ in box(frame.at(0, 0, 8), 12.5, 12.5, 46, "#efe0bb", 0.64):
        runes = "M0-4v-6M-2-7h4M-2-14l2-4 2 4ZM-1.6-22h3.2l-3.2-4h3.2M0-30v-1"
        pen.stroke(runes + oval(0, -37, 1.7), OWNER, 1.4)
    pyramid(frame.at(0, 0, 54), 8, 8, 8, GOLD[1])
    gem(frame.sprite(z=72, scale=0.75))
    scene.plant(bush, -21, 19, 0.65)
    scene.plant(rock, 22, 17, 0.45)


def trilithon(frame, height, capped):
    ground_shadow(frame, 11)
    for x in sorted((-6.5, 6.5), key=lambda x: frame.point(x, 0)[1]):
        for pen, _ in box(frame.at(x, 0), 8, 7, height if capped or x < 0 else height * 0.5, SARSEN, 0.82):
            pen.fill("M-3.3 0v-3q2-3 3.4-.6t3.2-1V0Z", OAK[1], 0.65)
            pen.stroke("M-1.4-6l2.6-2-2.4-2", OWNER, 0.9)
    if capped:
        box(frame.at(0, 0, height), 23, 7.5, 5, SARSEN, 0.94)


def stone_circle(scene):
    scene.floor.haze(0, 0, 64, 64, LAWN, 1)
    scene.floor.stroke(oval(0, 0, 44), DIRT, 15, 0.55)
    scene.floor.fill(oval(0, 0, 29), PAVING, edge=tone(PAVING, -0.15))
    rays = (
        polyline([(reach * math.cos(step * math.pi / 4), reach * math.sin(step * math.pi / 4)) for reach in (16, 23)])
        for step in range(8)
    )
    scene.floor.stroke(oval(0, 0, 23) + "".join(rays), OWNER, 2)
    for index in range(7):
        degrees = 360 * index / 7 + 42
        x, y = 44 * math.cos(math.radians(degrees)), 44 * math.sin(math.radians(degrees))
        trilithon(scene.frame(x, y, degrees + 90), scene.random.uniform(19, 23), index not in (0, 3))
    altar = scene.frame(0, 0)
    ground_shadow(altar, 10)
    drum(altar, 9, 9, 5, SARSEN)
    gem(altar.sprite(z=20, scale=1.05))
    scene.plant(flowers, -46, 48, 0.9, "#fffbea")
    scene.plant(rock, 50, -44, 0.7)
    scene.plant(bush, 50, 46, 0.8)


def stairs(frame, half, foot, head, height):
    """A flight that climbs from y = `foot` on the ground to y = `head`."""
    face(frame, [(half, foot, 0), (half, head, 0), (half, head, height)], OLD_STONE)
    face(frame, [(-half, foot, 0), (half, foot, 0), (half, head, height), (-half, head, height)], OLD_STONE, 0.12)
    ramp = frame.plane((0, foot, 0), (1, 0, 0), (0, (foot - head) / height, -1))
    ramp.fill(rectangle(-half * 0.36, -height, half * 0.72, height), OWNER)
    ramp.stroke(
        "".join(trace("M", 2 - half, y - height / 2, "h", 2 * half - 4) for y in spaced(height, 2.6)), SHADE, 0.8, 0.24
    )


def terrace(scene, frame, width, height):
    for pen, length in box(frame, width, width, height, OLD_STONE, 0.93):
        stonework(pen, length * 0.9, height - 3)
        frieze = (trace("M", x - 2.5, 5 - height, "v-2.6h5v2.6h-2.4") for x in spaced(length * 0.9, 8))
        pen.stroke("".join(frieze), "#8a5f3c", 0.8, 0.7)
        for side in (-1, 1):
            x = side * length * scene.random.uniform(0.24, 0.38)
            pen.fill(cloud(scene.random, x, 1.5 - height, 5, 1.6, 7), OAK[1])
            pen.stroke(trace("M", x - 2, 2 - height, "v6M", x + 1.5, 2 - height, "v4"), OAK[1], 1.3)


def temple(scene):
    yard(scene, 92, PAVING)
    # Foreshortened on a square, it would otherwise seem to stand at the back of its court.
    frame = scene.frame(0, 14 if scene.view is SQUARE else 0)
    frame.floor().moved(6, 4).fill(rectangle(-58, -58, 116, 116), SHADE, 0.2)
    tiers, step = (116, 94, 72, 50), 15
    for level, width in enumerate(tiers):
        tier = frame.at(0, 0, level * step)
        if level:
            tier.floor().moved(2.5, 1.5).fill(rectangle(-width / 2, -width / 2, width, width), SHADE, 0.18)
        terrace(scene, tier, width, step)
        stairs(tier, 12, width / 2 + 10, width * 0.465, step)
    summit = frame.at(0, -2, len(tiers) * step)
    for pen, _ in box(summit, 30, 26, 19, OLD_STONE, 0.94):
        pen.fill("M-4.5 0l1-12h7l1 12Z", INK)
        for x in (-9, 9):
            banner(pen, x, -16, 4.4, 10)
    box(summit.at(0, 0, 19), 34, 30, 4, OWNER, top=OLD_STONE)
    box(summit.at(0, 0, 23), 19, 16, 5, GOLD[1], 0.7)
    gem(summit.sprite(z=41, scale=1.1))
    for x in (-19, 19):
        brazier(summit.at(x, 21))
        brazier(frame.at(x, 72))
    for x, y, height in ((-52, 76, 24), (-74, 70, 11), (52, 76, 24), (74, 70, 15), (81, 48, 24), (82, 24, 9)):
        column = scene.frame(x, y, rim=True)
        ground_shadow(column, 6)
        box(column, 9, 9, 2.5, OLD_STONE)
        drum(column.at(0, 0, 2.5), 3.4, 3, height, OLD_STONE)
        if height > 20:
            box(column.at(0, 0, height + 2.5), 8, 8, 2.5, OLD_STONE)
    for x, y in ((-74, -60), (-80, 4), (74, -58), (-62, -76), (56, -74), (77, -30)):
        scene.plant(palm, x, y, 1)
    for x, y, leaves in ((-78, -30, LIME), (34, 82, EMERALD), (78, -8, LIME)):
        scene.plant(fern, x, y, 0.85, leaves, rim=True)
