"""Isle of Crowns: a green island round a harbour. The map's middle is the point (0, 37)."""

from painter import Painter
from terrains import BEACH, DEEP, FOREST, GRASS, HILLS, MOUNTAINS, PLAINS, SHALLOW, SWAMP

SHAPE = "--size 38x38 --projection angled"

COAST = [
    (-2, 11), (3, 12), (4, 17), (9, 17), (12, 21), (17, 24), (20, 29), (16, 32), (17, 35), (22, 36),
    (22, 41), (18, 45), (15, 47), (14, 52), (10, 56), (7, 54), (8, 49), (6, 45), (1, 43), (-3, 45),
    (-3, 49), (-1, 53), (-3, 58), (-8, 57), (-11, 53), (-11, 48), (-15, 47), (-20, 45), (-22, 39),
    (-19, 34), (-14, 34), (-14, 31), (-18, 28), (-14, 22), (-9, 20), (-7, 14),
]  # fmt: skip


def draw(sheet):
    sheet.describe(
        "Isle of Crowns", description="Three crowns share one green island, and a fleet is coming."
    )
    painter = Painter(sheet)
    land(painter)
    roads(painter)
    red_crown(painter)
    blue_crown(painter)
    yellow_crown(painter)
    ships(painter)


def land(p):
    p.area(GRASS, COAST)
    p.blobs(PLAINS, [(-12, 41, 4.5, 4), (14, 41, 4, 3.6)])
    p.beaches(over=(GRASS, PLAINS))
    inland = (GRASS, PLAINS)
    p.blobs(
        FOREST,
        [
            (-12, 26, 4.5, 5),
            (15, 27, 3.6, 4),
            (-1, 14, 4, 3),
            (19, 39, 2.2, 3.4),
            (-18, 38, 2.6, 3),
        ],
        over=inland,
    )
    p.blobs(FOREST, [(-8, 50, 2, 2.6), (5, 31, 1.6, 2), (9, 20, 3, 2)], over=inland)
    ridge = [(-8, 24), (-5, 23), (-2, 20), (2, 22), (6, 23), (9, 26)]
    p.stroke(HILLS, 4.2, ridge, over=inland)
    p.blobs(HILLS, [(-8, 33, 3, 3), (10, 33, 3, 3)], over=inland)
    p.stroke(MOUNTAINS, 1.9, ridge)
    p.stroke(MOUNTAINS, 1.3, [(-2, 21), (-2, 25)])
    p.dots(
        FOREST,
        [(-8, 36), (-9, 37), (-3, 31), (-2, 30), (10, 42), (9, 43), (13, 45), (12, 36), (-6, 46)],
    )
    p.blobs(SWAMP, [(6, 42, 2, 1.8)])

    p.blobs(
        BEACH,
        [(1, 64, 2.6, 2.4), (-28, 37, 2.2, 2.6), (28, 37, 2.4, 2.4), (-15, 53, 1.2, 1.2)],
        over=(DEEP,),
    )
    p.dots(FOREST, [(28, 36), (29, 37), (-28, 36), (0, 62)])
    p.dots(MOUNTAINS, [(19, 49), (-21, 31)])
    p.shallows()
    p.blobs(
        SHALLOW, [(2, 46, 6, 3.5), (-1, 61, 3, 4), (25, 37, 4, 3), (-25, 37, 4, 3)], over=(DEEP,)
    )
    p.route("River", [(2, 26), (1, 27), (1, 29), (3, 31), (3, 33), (4, 34), (2, 36), (3, 37), (3, 41), (2, 42), (2, 46)])
    p.route("River", [(-14, 24), (-13, 25), (-13, 27), (-14, 28), (-14, 32)])
    p.route("River", [(12, 28), (14, 30), (14, 32), (16, 32), (18, 32)])


def roads(p):
    p.route("Road", [(-3, 39), (-2, 40), (1, 37), (4, 40), (7, 37), (9, 35), (9, 33)])
    p.route("Road", [(7, 37), (9, 39), (9, 43), (11, 45), (11, 47)])
    p.route("Road", [(9, 35), (11, 37), (14, 34)])
    p.route("Road", [(-2, 40), (-5, 43), (-7, 43), (-9, 45), (-15, 45), (-17, 43)])
    p.route("Road", [(-7, 43), (-7, 47), (-5, 49), (-5, 51)])
    p.route("Railway", [(-5, 27), (-3, 29), (-3, 35)])


def red_crown(p):
    p.build("City", (-3, 35), "Red", "Kingshaven")
    p.build("Farm", (-12, 38), "Red")
    p.build("Village", (-17, 43), "Red", "Applecombe")
    p.build("Sawmill", (-11, 31), "Red")
    p.build("Mine", (-5, 27), "Red")
    p.build("Watchtower", (-1, 41), "Red")
    p.build("Village", (-7, 43), "Red")
    p.deposit(
        "Crops",
        [
            (-14, 40),
            (-13, 41),
            (-12, 42),
            (-11, 41),
            (-10, 40),
            (-11, 43),
            (-10, 42),
            (-13, 43),
            (-14, 42),
        ],
    )
    p.deposit("Wood", [(-10, 30), (-12, 30), (-11, 29)])
    p.deposit("Ore", [(-4, 28), (-6, 28), (-3, 27)])
    p.muster("Infantry Archers", (1, 39), "Red")
    p.muster("Cavalry", (1, 35), "Red")
    p.muster("Infantry", (-1, 33), "Red")
    p.muster("Catapult", (-4, 42), "Red")


def blue_crown(p):
    p.build("Castle", (9, 31), "Blue", "Highcrown")
    p.build("Town", (11, 47), "Blue", "Gullport")
    p.build("Farm", (14, 38), "Blue")
    p.build("Village", (14, 34), "Blue")
    p.build("Watchtower", (6, 34), "Blue")
    p.build("Lighthouse", (9, 53), "Blue", "Gull Light")
    p.deposit("Crops", [(12, 40), (11, 39), (13, 41), (10, 40), (11, 41), (12, 42)])
    p.deposit("Stone", [(10, 28), (6, 28), (11, 27)])
    p.muster("Archers Infantry Cavalry", (7, 37), "Blue")
    p.muster("Infantry", (5, 39), "Blue")
    p.muster("Archers", (8, 40), "Blue")


def yellow_crown(p):
    p.build("Town", (-5, 51), "Yellow", "Goldsand")
    p.build("Stone circle", (-7, 31), name="The Old Crown")
    p.build("Obelisk", (1, 65))
    p.build("Village", (6, 18), "Yellow")
    p.build("Watchtower", (-15, 53), "Yellow")
    p.muster("Infantry", (-7, 55), "Yellow")


def ships(p):
    p.muster("Ship", (-1, 47), "Red")
    p.muster("Ship", (3, 47), "Red")
    p.muster("Ship", (5, 53), "Blue")
    p.muster("Ship", (1, 55), "Yellow")
    p.muster("Ship Ship", (7, 61), "Purple")
    p.muster("Ship", (10, 60), "Purple")
    p.muster("Ship", (-16, 32), "Red")
    p.muster("Ship", (20, 32), "Blue")
