"""Working buildings: the castle, farm, mine, sawmill, watchtower and lighthouse."""

import math

from cities import citadel
from materials import nugget
from palette import (
    BARK,
    DIRT,
    GLASS,
    GOLD,
    INK,
    LAWN,
    LIME,
    MASONRY,
    OWNER,
    PAVING,
    PLASTER,
    SAPWOOD,
    THATCH,
    TIMBER,
    tone,
)
from parts import arch, banner, fence, field, flag, fortify, haystack, house, log_pile, spaced, stonework, yard
from plants import broadleaf, bush, conifer
from relief import peak, rock
from solids import box, drum, gable_roof, ground_shadow, near_side, pyramid
from svg import oval, polygon, rectangle, trace


def castle(scene):
    yard(scene, 60)
    scene.floor.fill(rectangle(-46, -46, 92, 92), PAVING)
    scene.floor.stroke("M0 54V0", tone(PAVING, 0.35), 11)
    citadel(scene.frame(-2, -8))
    house(scene.frame(28, 24, 90), 17, 12, 9, THATCH)
    scene.plant(broadleaf, -29, 27, 0.55, LIME)
    fortify(scene, [(-46, 46), (46, 46), (46, -46), (-46, -46)], 14, 8.5)


def windmill(frame):
    ground_shadow(frame, 13)
    drum(frame, 12, 8, 31, PLASTER)
    near_side(frame, 12).fill(arch(-1, 0, 5.5, 9), BARK)
    drum(frame.at(0, 0, 31), 10.5, 0, 15, OWNER)
    sails = frame.plane((0, 11, 32), (1, 0, 0), (0, 0, -1))
    for turn in (28, 118, 208, 298):
        sail = sails.moved(0, 0, turn=turn)
        sail.fill("M0-6V-27H7.5L6-6Z", "#fffaf0", edge=BARK, width=0.7)
        sail.stroke("M0-11h6.3M0-16.5h6.7M0-22h7M3.4-6V-27", TIMBER, 0.5)
        sail.stroke("M0 0V-28", BARK, 1.4)
    sails.fill(oval(0, 0, 2.2), GOLD[1], edge=BARK, width=0.8)


def planked(walls, height):
    for pen, length in walls:
        pen.stroke("".join(trace("M", x, 0, "V", -height) for x in spaced(length, 3.5)), INK, 0.5, 0.25)


def barn(frame):
    ground_shadow(frame, 19)
    walls = box(frame, 32, 21, 14, "#c08a58")
    planked(walls, 14)
    for pen, _ in walls:
        pen.fill("M-5.5 0v-10h11V0Z", BARK, edge=PLASTER, width=0.9)
        pen.stroke("M-5.5 0l11-10M5.5 0l-11-10", PLASTER, 0.8)
    gable_roof(frame.at(0, 0, 14), 32, 21, 13, OWNER, "#c08a58")


def farm(scene):
    yard(scene, 62, LAWN)
    yard(scene, 29, x=24, y=-28)
    yard(scene, 20, x=-32, y=-26)
    scene.floor.stroke("M2 58V-14M-30-12H24", DIRT, 8)
    field(scene, -30, 28, 48, 54)
    field(scene, 33, 17, 46, 24, LIME[1])
    field(scene, 33, 45, 46, 20)
    windmill(scene.frame(-33, -26))
    barn(scene.frame(29, -25))
    house(scene.frame(-4, -44, 90), 17, 13, 10, THATCH)
    fence(scene, (-54, 59), (-6, 59))
    fence(scene, (59, 5), (59, 54))
    scene.plant(broadleaf, 50, -50, 0.72)
    for x, y in ((52, -6), (43, -3), (-53, -9)):
        scene.plant(haystack, x, y, 0.65)


def mine(scene):
    yard(scene, 29, "#b9a37e")
    scene.plant(peak, -5, -9, 1, 28, 44, False)
    scene.plant(peak, 13, -9, 1, 18, 27, False)
    scene.plant(rock, -21, 12, 0.8)
    frame = scene.frame(-1, 7)
    rails = frame.floor()
    rails.stroke("M-5 7h10M-5 11h10M-5 15h10M-5 19h10M-5 23h10", BARK, 1.5)
    rails.stroke("M-3 2V25M3 2V25", "#5d5c70", 1)
    (mouth, _), *_ = box(frame, 18, 9, 14, TIMBER)
    mouth.fill("M-6 0v-9l2.5-2.5h7L6-9V0Z", "#1f1a26")
    mouth.haze(0, -5, 4, 4, GOLD[1], 0.5)
    gable_roof(frame.at(0, 0, 14, 90), 10, 19, 7, OWNER, TIMBER)
    cart = frame.at(0, 18, 1.5)
    box(cart, 6.5, 8, 5, "#7a7488", 1.2, top=INK)
    nugget(cart.sprite(z=5, scale=0.55), scene.random)
    flag(scene.frame(17, 5), 0, 1.1)
    scene.plant(nugget, 16, 22, 0.7)


def sawmill(scene):
    yard(scene, 29)
    scene.plant(conifer, -21, -21, 0.85)
    scene.plant(conifer, 21, -22, 0.65)
    house(scene.frame(-2, -9), 29, 18, 12, OWNER, "#d2a26a")
    bench = scene.frame(-11, 18)
    ground_shadow(bench, 10)
    box(bench, 23, 7, 4, TIMBER, top=SAPWOOD)
    blade = bench.plane((0, 0, 4), (1, 0, 0), (0, 0, -1))
    teeth = [(math.pi * (step // 2) / 7, 8.5 if step % 2 else 6.5) for step in range(15)]
    blade.fill(
        polygon([(reach * math.cos(angle), -reach * math.sin(angle)) for angle, reach in teeth]),
        "#e9eff5",
        edge=GLASS,
        width=0.6,
    )
    blade.fill("M-2 0a2 2 0 0 1 4 0Z", GLASS)
    scene.plant(log_pile, 18, 18, 0.75)


def watchtower(scene):
    yard(scene, 21)
    frame = scene.frame(0, 2)
    ground_shadow(frame, 15)
    walls = box(frame, 20, 20, 33, MASONRY, 0.76)
    for pen, _ in walls:
        stonework(pen, 16, 30)
        banner(pen, 0, -27, 5.5, 9)
    walls[0][0].fill(arch(0, 0, 6, 9.5), BARK)
    planked(box(frame.at(0, 0, 33), 22, 22, 6, TIMBER, top=BARK), 6)
    for pen, length in box(frame.at(0, 0, 39), 18, 18, 9, TIMBER):
        pen.fill("".join(rectangle(x - 3, -8, 6, 7) for x in spaced(length, 9)), INK)
    pyramid(frame.at(0, 0, 48), 25, 25, 16, OWNER)
    flag(frame, 63)
    scene.plant(bush, -18, 17, 0.8)
    scene.plant(rock, 19, 14, 0.55)


def lighthouse(scene):
    yard(scene, 25, "#b5ad9c")
    for x, y, scale in ((-19, 0, 1), (17, -10, 1.1), (19, 13, 0.9), (-13, 20, 0.7), (8, 23, 0.5)):
        scene.plant(rock, x, y, scale)
    frame = scene.frame(0, 2)
    ground_shadow(frame, 14)
    drum(frame, 13, 12.5, 4, MASONRY)
    for stripe in range(5):
        radius = 10.5 - stripe * 0.8
        drum(frame.at(0, 0, 4 + stripe * 9), radius, radius - 0.8, 9, OWNER if stripe % 2 else "#fffaf0")
    near_side(frame.at(0, 0, 4), 10.5).fill(arch(-1, 0, 4.5, 7.5) + arch(-1, -22, 2.4, 4.4), GLASS)
    drum(frame.at(0, 0, 49), 7.5, 9.5, 2.5, GLASS)
    frame.sprite(z=56).haze(0, 0, 23, 20, "#fff0a8", 0.55)
    drum(frame.at(0, 0, 51.5), 5.2, 5.2, 10, "#ffe36e")
    near_side(frame.at(0, 0, 51.5), 4.6).stroke("M-2.4 0v-9M2.4 0v-9", BARK, 0.7)
    drum(frame.at(0, 0, 62), 7.4, 0, 10, OWNER)
    frame.sprite(z=72.5).fill(oval(0, 0, 1.4), GOLD[1], edge=INK, width=0.5)
