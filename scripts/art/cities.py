"""The village, the town and the city."""

from palette import LIME, OAK, OWNER, PAVING, PLASTER, SHINGLE, THATCH, tone
from parts import banner, church, field, fortify, fountain, house, keep, round_tower, stall, steeple, yard
from plants import broadleaf, bush, conifer
from svg import oval, polygon, trace

WALLS = (PLASTER, PLASTER, "#f3d9a8", "#f1d5bd")


def street(scene, lots):
    """Houses from (x, y, yaw, wall height, roof), each a little unlike its neighbours."""
    random = scene.random
    for x, y, yaw, height, roof in lots:
        frame = scene.frame(x, y, yaw)
        house(
            frame,
            random.uniform(18, 22),
            random.uniform(13, 15),
            height,
            roof,
            random.choice(WALLS),
            random.uniform(-0.08, 0.08),
        )


def plaza(scene, x, y, radius):
    scene.floor.fill(oval(x, y, radius), tone(PAVING, 0.45), edge=tone(PAVING, -0.12), width=1.2)
    scene.floor.stroke(oval(x, y, radius * 0.68), tone(PAVING, -0.05))
    fountain(scene.frame(x, y), radius * 0.36)


def village(scene):
    yard(scene, 29)
    field(scene, 16, 21, 20, 12, LIME[1])
    street(scene, ((-11, -13, 90, 14, OWNER), (16, -7, 0, 9, THATCH), (-14, 17, 0, 9, OWNER)))
    scene.plant(broadleaf, 17, -25, 0.65, LIME)
    scene.plant(bush, -26, 2, 0.6)


def town(scene):
    yard(scene, 60)
    scene.floor.stroke("M4 50V10M4 12H50M4 12H-49", tone(PAVING, 0.35), 10)
    plaza(scene, 4, 12, 17)
    church(scene.frame(-4, -26), 30, 18, 16)
    street(
        scene,
        (
            (12, -48, 0, 13, SHINGLE),
            (40, -36, 90, 14, OWNER),
            (-44, -30, 90, 10, THATCH),
            (40, -6, 0, 14, OWNER),
            (-38, -2, 0, 14, OWNER),
            (-43, 29, 90, 10, SHINGLE),
            (-17, 44, 0, 10, OWNER),
            (43, 28, 90, 9, THATCH),
            (25, 47, 0, 9, OWNER),
        ),
    )
    stall(scene.frame(-16, 22))
    for x, y, leaves in ((-46, -50, OAK), (-48, 51, LIME), (51, 51, OAK), (52, -53, LIME)):
        scene.plant(broadleaf, x, y, 0.62, leaves)
    scene.plant(conifer, -24, -52, 0.7)


def citadel(frame):
    """The great tower at the heart of a city or castle."""
    round_tower(frame.at(-17, -14), 5.5, 44)
    round_tower(frame.at(17, -14), 5.5, 46)
    (front, _), *others = keep(frame, 34, 28, 36)
    front.fill("M-4 0v-7a4 4 0 0 1 8 0v7Z", "#5d3f30")
    for pen in (front, *(pen for pen, _ in others)):
        banner(pen, 0, -24, 6.5, 9)
    steeple(frame.at(0, 0, 36), 16, 30, 24)
    round_tower(frame.at(-17, 14), 5.5, 40)
    round_tower(frame.at(17, 14), 5.5, 40)


def city(scene):
    ring = [(-48, 80), (48, 80), (80, 48), (80, -48), (48, -80), (-48, -80), (-80, -48), (-80, 48)]
    yard(scene, 91)
    scene.floor.fill(polygon(ring), PAVING)
    scene.floor.stroke("M0 86V-20M-72 18H72", tone(PAVING, 0.35), 12)
    scene.floor.stroke("".join(trace("M", spot, "h2.5") for spot in scene.spots(50, 66)), tone(PAVING, -0.1), 1.6)
    plaza(scene, 0, 18, 21)
    citadel(scene.frame(-16, -36))
    church(scene.frame(50, -18), 30, 18, 17)
    street(
        scene,
        (
            (24, -62, 0, 15, OWNER),
            (50, -52, 90, 14, SHINGLE),
            (-56, -42, 90, 15, SHINGLE),
            (-60, -12, 90, 15, OWNER),
            (-36, 2, 0, 13, THATCH),
            (-61, 20, 0, 14, OWNER),
            (-56, 46, 90, 14, SHINGLE),
            (-34, 36, 90, 14, OWNER),
            (-26, 62, 0, 13, OWNER),
            (36, 12, 90, 13, SHINGLE),
            (62, 14, 0, 14, OWNER),
            (58, 42, 90, 13, OWNER),
            (32, 40, 0, 10, THATCH),
            (28, 62, 0, 13, OWNER),
        ),
    )
    stall(scene.frame(-13, 42, 90))
    stall(scene.frame(14, -3))
    for x, y in ((18, -38), (-42, -62), (66, -38), (12, 50), (-44, -18)):
        scene.plant(broadleaf, x, y, 0.58, LIME)
    for x, y in ((-78, 78), (78, 78), (78, -78), (-78, -78)):
        scene.plant(broadleaf, x, y, 0.68, rim=True)
        scene.plant(bush, x * 0.88, y * 1.08, 0.8, LIME, rim=True)
    fortify(scene, ring, 13, 7.5)
