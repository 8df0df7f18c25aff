"""Highland Pass: Red and Blue meet at the only gap in a mountain range."""

from painter import Painter
from terrains import DEEP, FOREST, GRASS, HILLS, MOUNTAINS, PLAINS, SHALLOW, SNOW, SWAMP, TUNDRA

SHAPE = "--size 40x26 --projection overhead"


def draw(sheet):
    sheet.describe(
        "Highland Pass", description="Two realms contest the only road through the mountains."
    )
    sheet.map["stacking"] = "garrison"
    painter = Painter(sheet)
    land(painter)
    roads(painter)
    red_realm(painter)
    blue_realm(painter)
    the_pass(painter)


def land(p):
    p.fill(GRASS)
    p.blobs(PLAINS, [(33, 17, 7, 4.5), (28, 13, 4, 2.4), (37, 21, 5, 3), (3, 17, 4.5, 2.6)])
    p.blobs(TUNDRA, [(4, 1, 9, 5.5), (17, 3, 8, 6.5), (28, 2, 9, 6.5), (38, 3, 6, 6.5)])
    p.blobs(
        SNOW, [(2, -1, 6, 3.4), (13, 0, 6, 3.4), (22, 1, 8, 4.6), (33, -1, 6, 3.6), (39, 1, 3, 3.5)]
    )
    p.blobs(
        FOREST,
        [(1, 7, 4.2, 3.2), (5, 5, 2.6, 1.6), (0, 11, 1.8, 3), (38, 8, 3.6, 2.6), (39, 12, 1.8, 3)],
    )
    p.blobs(
        FOREST,
        [
            (13, 23, 3.2, 2.8),
            (14, 19, 1.6, 1.6),
            (28, 24, 4.4, 2.2),
            (26, 7, 2.2, 1.7),
            (38, 25, 4, 1.8),
        ],
    )

    north = [(16, 0), (19, 3), (18, 6), (20, 9)]
    south = [(20, 17.5), (19, 20), (20, 23), (23, 26)]
    spurs = [[(18, 5), (14, 4), (11, 2)], [(20, 3), (24, 2), (27, 0)], [(20, 19), (24, 19)]]
    for ridge in north, south:
        p.stroke(HILLS, 3.2, ridge, over=(GRASS, PLAINS))
    p.stroke(HILLS, 1.9, spurs[2], over=(GRASS, PLAINS))
    for ridge in north, south:
        p.stroke(MOUNTAINS, 2.1, ridge)
    for spur in spurs:
        p.stroke(MOUNTAINS, 0.9, spur)
    p.stroke(PLAINS, 1.1, [(14, 14), (17, 13.5), (22, 13.5), (27, 14)])
    p.blobs(HILLS, [(37, 21, 2.6, 1.4), (13, 17, 1.6, 1.2), (29, 9, 1.6, 1)], over=(GRASS, PLAINS))
    p.dots(
        FOREST,
        [
            (8, 8),
            (8, 9),
            (7, 8),
            (1, 14),
            (27, 11),
            (28, 11),
            (27, 10),
            (28, 21),
            (33, 22),
            (12, 18),
            (30, 8),
            (3, 20),
            (4, 20),
        ],
    )
    p.dots(
        MOUNTAINS,
        [
            (7, 1),
            (8, 1),
            (8, 2),
            (30, 1),
            (31, 2),
            (38, 0),
            (39, 0),
            (39, 1),
            (19, 16),
            (21, 16),
            (19, 10),
            (21, 10),
        ],
    )

    p.blobs(SWAMP, [(8, 23, 3, 2), (1, 21, 2.5, 1.6)])
    p.blobs(SHALLOW, [(3, 25, 5.4, 3.4), (11.8, 6.5, 2, 1.3), (33, 5.5, 2.8, 1.5)])
    p.blobs(DEEP, [(2, 26, 4, 2.6)], over=(SHALLOW,))
    p.route(
        "River",
        [(12, 7), (12, 9), (10, 11), (10, 13), (11, 14), (11, 17), (9, 19), (9, 20), (7, 22), (6, 23)],
    )
    p.route("River", [(16, 19), (15, 18), (13, 18), (12, 17), (11, 17)])
    p.route("River", [(24, 4), (26, 4), (27, 5), (31, 5)])
    p.route("River", [(35, 6), (36, 7), (35, 8), (36, 9), (36, 12), (37, 13), (39, 14)])


def roads(p):
    p.route(
        "Road",
        [(6, 13), (6, 14), (8, 14), (9, 15), (13, 15), (15, 13), (26, 13), (27, 14), (31, 14), (33, 12)],
    )
    p.route("Road", [(9, 15), (8, 16), (8, 17)])
    p.route("Road", [(14, 11), (14, 12), (15, 13)])
    p.route("Road", [(6, 11), (6, 10), (9, 7), (9, 6)])
    p.route("Road", [(29, 14), (29, 16), (30, 17), (30, 18)])
    p.route("Road", [(33, 11), (33, 12), (37, 12), (37, 11)])
    p.route("Road", [(32, 9), (30, 7), (29, 6)])
    p.route("Railway", [(23, 21), (25, 21), (26, 20), (31, 20), (33, 22), (34, 22)])


def red_realm(p):
    p.build("City", (5, 11), "Red", "Emberhold")
    p.build("Castle", (13, 10), "Red", "Westgate")
    p.build("Farm", (3, 16), "Red")
    p.build("Village", (8, 17), "Red", "Millbrook")
    p.build("Village", (9, 6), "Red")
    p.build("Sawmill", (4, 9), "Red")
    p.build("Mine", (16, 8), "Red")
    p.deposit("Crops", [(5, 16), (5, 17), (6, 16), (2, 17), (2, 16), (6, 17), (3, 18), (4, 18)])
    p.deposit("Wood", [(3, 9), (5, 8), (3, 8)])
    p.deposit("Ore", [(16, 7), (15, 8), (15, 7)])
    p.deposit("Stone", [(16, 18), (16, 17), (17, 16)])
    p.muster("Infantry Archers", (6, 13), "Red")
    p.muster("Cavalry", (8, 14), "Red")
    p.muster("Ship", (4, 24), "Red")
    p.build("Lighthouse", (1, 21), "Red")


def blue_realm(p):
    p.build("City", (32, 9), "Blue", "Frostmere")
    p.build("Castle", (25, 16), "Blue", "Eastgate")
    p.build("Town", (30, 18), "Blue", "Barleycross")
    p.build("Farm", (34, 17), "Blue")
    p.build("Village", (29, 6), "Blue")
    p.build("Village", (35, 22), "Blue")
    p.build("Sawmill", (37, 11), "Blue")
    p.build("Mine", (23, 21), "Blue")
    p.build("Stone circle", (35, 2), name="The Cold Kings")
    p.deposit(
        "Crops", [(36, 17), (36, 18), (33, 18), (33, 17), (37, 18), (34, 19), (35, 19), (37, 17)]
    )
    p.deposit("Wood", [(38, 11), (37, 10), (36, 9)])
    p.deposit("Ore", [(24, 21), (24, 20), (23, 22)])
    p.deposit("Stone", [(23, 6), (23, 7), (22, 5)])
    p.muster("Infantry Archers Cavalry", (33, 11), "Blue")
    p.muster("Cavalry", (29, 15), "Blue")


def the_pass(p):
    p.build("Watchtower", (17, 11), "Red")
    p.build("Watchtower", (23, 11), "Blue")
    p.build("Obelisk", (20, 12), name="Raven's Gap")
    for kind, point in [
        ("Infantry", (18, 13)),
        ("Infantry", (18, 14)),
        ("Archers", (17, 13)),
        ("Cavalry", (16, 14)),
        ("Catapult", (15, 13)),
    ]:
        p.muster(kind, point, "Red")
    for kind, point in [
        ("Infantry", (22, 13)),
        ("Cavalry", (22, 14)),
        ("Infantry", (23, 14)),
        ("Archers", (24, 13)),
        ("Catapult", (25, 14)),
    ]:
        p.muster(kind, point, "Blue")
