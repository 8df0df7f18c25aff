"""Serpent Delta: a river leaves the desert and splits through jungle and swamp to the sea."""

from painter import Painter
from terrains import BEACH, DEEP, DESERT, GRASS, HILLS, JUNGLE, MOUNTAINS, PLAINS, SHALLOW, SWAMP

SHAPE = "--size 26x64 --projection layered"

SEA = [
    (-1, 44), (4, 45), (7, 50), (12, 52), (16, 56), (22, 56), (27, 59), (33, 57), (38, 56),
    (42, 52), (47, 50), (49, 45), (53, 43), (53, 65), (-1, 65),
]  # fmt: skip
TRUNK = [(19, -1), (24, 4), (20, 8), (24, 12), (26, 10), (31, 15), (25, 21), (28, 24), (26, 26)]
BRANCHES = [
    [(26, 26), (23, 29), (21, 29), (19, 31), (17, 31), (15, 33), (17, 35), (11, 41), (13, 43), (6, 50)],
    [(26, 26), (32, 32), (34, 30), (40, 36), (38, 38), (44, 44), (42, 46), (47, 51)],
    [(32, 32), (29, 35), (33, 39), (27, 45), (31, 49), (28, 52), (33, 57)],
    [(17, 35), (21, 39), (18, 42), (22, 46), (18, 50), (20, 52), (16, 56)],
]


def draw(sheet):
    sheet.describe(
        "Serpent Delta", description="A desert river fans out past jungle temples to the sea."
    )
    painter = Painter(sheet)
    land(painter)
    roads(painter)
    desert_kingdom(painter)
    river_towns(painter)
    raiders(painter)


def land(p):
    p.fill(DESERT)
    p.blobs(PLAINS, [(26, 41, 29, 20)])
    p.stroke(PLAINS, 5.5, TRUNK)
    p.stroke(GRASS, 2.6, TRUNK)
    p.blobs(GRASS, [(26, 43, 25, 19)])
    p.blobs(
        JUNGLE,
        [
            (7, 35, 8, 8),
            (13, 29, 5, 4),
            (45, 33, 8, 8),
            (38, 27, 4, 3),
            (49, 41, 4, 5),
            (25, 41, 4.5, 5),
            (35, 43, 4, 5),
            (15, 46, 3, 4),
        ],
    )
    p.blobs(SWAMP, [(24, 53, 8, 6), (36, 52, 7, 5), (13, 51, 6, 3.5), (9, 44, 3.5, 3)])
    for ridge in [(0, 12), (4, 7), (10, 4), (12, 1)], [(39, 2), (44, 6), (50, 8), (52, 13)]:
        p.stroke(MOUNTAINS, 1.9, ridge)
    p.blobs(PLAINS, [(8, 18, 4.4, 4.2)])
    p.blobs(GRASS, [(8, 18, 3.2, 3)])
    p.blobs(JUNGLE, [(7, 15, 2.2, 1.2)])
    p.blobs(HILLS, [(47, 25, 4, 2), (2, 27, 3, 2)])
    p.blobs(SWAMP, [(13, 42, 3, 3), (32, 42, 2.5, 3), (44, 47, 3, 2.5)])
    p.blobs(JUNGLE, [(22, 53, 1.8, 1.8), (35, 53, 2.4, 1.8), (16, 50, 1.6, 1.6)])

    p.area(DEEP, SEA)
    p.blobs(BEACH, [(6, 58, 2.2, 1.4), (45, 58, 1.8, 1.4)], over=(DEEP,))
    p.dots(
        JUNGLE,
        [
            (5, 57),
            (28, 2),
            (17, 9),
            (18, 8),
            (33, 13),
            (34, 14),
            (16, 24),
            (36, 34),
            (37, 35),
            (14, 38),
        ],
    )
    p.beaches(over=(GRASS, PLAINS, DESERT))
    p.shallows()
    p.channel([(7, 17), (8, 18), (9, 17), (8, 16)])
    p.blobs(SHALLOW, [(31, 49, 2.4, 2.4), (19, 43, 2, 2.2), (26, 26, 2.2, 2)])
    p.channel(TRUNK)
    for course in BRANCHES:
        p.route("River", course)


def roads(p):
    p.route("Road", [(11, 19), (14, 16), (18, 16), (21, 19), (23, 19), (25, 17)])
    p.route("Road", [(8, 8), (10, 10), (10, 12), (14, 16)])
    p.route("Road", [(26, 16), (27, 17), (31, 21), (32, 22), (36, 18), (38, 16)])
    p.route("Road", [(23, 19), (23, 23), (19, 27), (19, 29), (20, 30), (22, 32), (24, 32)])
    p.route("Road", [(26, 34), (28, 36), (29, 37), (31, 35), (33, 35), (35, 37), (39, 41), (39, 45)])
    p.route("Road", [(24, 34), (22, 36), (20, 36), (15, 41)])
    p.route("Road", [(36, 18), (38, 20), (42, 20), (44, 18), (44, 12)])


def desert_kingdom(p):
    p.build("City", (25, 13), "Orange", "Sunspire")
    p.build("Temple", (38, 12), name="Temple of the Sun")
    p.build("Obelisk", (35, 17))
    p.build("Obelisk", (41, 17))
    p.build("Farm", (27, 5), "Orange")
    p.build("Farm", (20, 18), "Orange")
    p.build("Village", (11, 19), "Orange", "Last Well")
    p.build("Village", (18, 4), "Orange")
    p.build("Mine", (8, 8), "Orange")
    p.build("Castle", (31, 21), "Orange")
    p.deposit("Crops", [(28, 8), (29, 7), (26, 8), (29, 9), (25, 7)])
    p.deposit("Crops", [(22, 20), (21, 21), (20, 22), (19, 21), (22, 22)])
    p.deposit("Ore", [(9, 9), (7, 9), (10, 8)])
    p.deposit("Stone", [(45, 11), (46, 12), (44, 10)])
    p.muster("Cavalry Archers", (23, 23), "Orange")
    p.muster("Infantry", (21, 25), "Orange")
    p.muster("Catapult", (31, 27), "Orange")
    p.muster("Cavalry", (14, 14), "Orange")
    p.muster("Ship", (30, 16), "Orange")


def river_towns(p):
    p.build("City", (25, 31), "Teal", "Twin Fangs")
    p.build("Temple", (7, 33), name="Serpent Shrine")
    p.build("Temple", (46, 34), name="Jade Steps")
    p.build("Town", (39, 45), "Teal", "Heronport")
    p.build("Village", (25, 51), "Teal", "Stiltwater")
    p.build("Village", (15, 41), "Teal")
    p.build("Town", (33, 33), "Teal")
    p.build("Obelisk", (18, 38))
    p.build("Sawmill", (35, 37), "Teal")
    p.build("Watchtower", (21, 31), "Teal")
    p.build("Lighthouse", (45, 57), "Teal")
    p.deposit("Wood", [(36, 38), (35, 39), (36, 40)])
    p.muster("Infantry Archers", (28, 32), "Teal")
    p.muster("Archers", (19, 33), "Teal")
    p.muster("Ship", (42, 56), "Teal")
    p.muster("Ship", (30, 48), "Teal")


def raiders(p):
    p.muster("Ship Ship", (12, 58), "Purple")
    p.muster("Ship", (16, 60), "Purple")
    p.muster("Ship", (4, 52), "Purple")
    p.muster("Infantry Infantry", (12, 50), "Purple")
