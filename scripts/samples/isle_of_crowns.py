"""Isle of Crowns: a green island round a harbour. The map's middle is the point (0, 37)."""

from painter import Painter
from terrains import BEACH, DEEP, FOREST, GRASS, HILLS, MOUNTAINS, PLAINS, SHALLOW, SWAMP

SHAPE = "--size 38x38 --projection angled"

COAST = [
    (-1, 11), (5, 12), (9, 16), (11, 21), (16, 23), (20, 28), (18, 32), (22, 35), (23, 40),
    (19, 45), (15, 47), (14, 52), (10, 56), (7, 54), (8, 49), (5, 45), (1, 45), (-2, 48),
    (-1, 53), (-3, 58), (-8, 57), (-12, 52), (-14, 47), (-20, 44), (-23, 38), (-20, 33),
    (-15, 31), (-16, 26), (-12, 21), (-8, 19), (-6, 14),
]  # fmt: skip


def draw(sheet):
    sheet.describe(
        "Isle of Crowns", description="Three crowns share one green island, and a fleet is coming."
    )
    painter = Painter(sheet)
    land(painter)
    red_crown(painter)
    blue_crown(painter)
    yellow_crown(painter)
    ships(painter)


def land(p):
    p.area(GRASS, COAST)
    p.blobs(PLAINS, [(-12, 41, 6, 5), (12, 42, 5, 4)])
    p.blobs(
        FOREST,
        [
            (-11, 25, 4.5, 5),
            (-18, 36, 3.5, 4),
            (15, 27, 4, 4),
            (0, 14, 5, 3),
            (20, 38, 2.5, 4),
            (-9, 50, 2.6, 3.2),
            (4, 33, 2.2, 2.6),
        ],
    )
    p.beaches(over=(GRASS, PLAINS))
    ridge = [(-7, 25), (-3, 22), (2, 21), (6, 24), (8, 26)]
    p.stroke(HILLS, 4.4, ridge, over=(GRASS, PLAINS))
    p.stroke(MOUNTAINS, 2.3, ridge)
    p.blobs(SWAMP, [(6, 43, 2.2, 2)])

    p.blobs(
        BEACH,
        [(2, 64, 3.2, 3), (-28, 37, 2.2, 2.2), (28, 37, 2.4, 2.4), (-14, 56, 1.2, 1.2)],
        over=(DEEP,),
    )
    p.blobs(GRASS, [(2, 64, 1.6, 1.6)])
    p.blobs(FOREST, [(28, 37, 1.1, 1.1), (-28, 37, 1.1, 1.1)])
    p.shallows()
    p.blobs(
        SHALLOW, [(3, 48, 6, 3.5), (-1, 61, 4, 4), (25, 37, 4, 3), (-25, 37, 4, 3)], over=(DEEP,)
    )
    p.river([(1, 25), (2, 26), (-1, 29), (3, 33), (1, 35), (4, 38), (1, 41), (3, 43), (1, 45)])


def red_crown(p):
    p.build("City", (-4, 36), "Red", "Kingshaven")
    p.build("Farm", (-12, 38), "Red")
    p.build("Village", (-8, 44), "Red")
    p.build("Village", (-17, 41), "Red", "Applecombe")
    p.build("Sawmill", (-12, 32), "Red")
    p.build("Mine", (-5, 27), "Red")
    p.build("Watchtower", (-2, 44), "Red")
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
    p.deposit("Wood", [(-11, 31), (-13, 31), (-10, 30)])
    p.deposit("Ore", [(-4, 28), (-6, 28), (-3, 27)])
    p.muster("Infantry Archers", (0, 38), "Red")
    p.muster("Cavalry", (-1, 33), "Red")
    p.muster("Archers", (-1, 41), "Red")
    p.muster("Catapult", (-4, 44), "Red")


def blue_crown(p):
    p.build("Castle", (9, 31), "Blue", "Highcrown")
    p.build("Town", (11, 47), "Blue", "Gullport")
    p.build("Farm", (14, 38), "Blue")
    p.build("Village", (15, 33), "Blue")
    p.build("Lighthouse", (9, 53), "Blue", "Gull Light")
    p.deposit("Crops", [(12, 40), (13, 41), (14, 42), (15, 41), (16, 40), (12, 42), (13, 43)])
    p.deposit("Stone", [(10, 28), (6, 28), (11, 27)])
    p.muster("Cavalry Infantry Archers", (7, 37), "Blue")
    p.muster("Infantry", (7, 39), "Blue")
    p.muster("Archers", (9, 39), "Blue")


def yellow_crown(p):
    p.build("Town", (-5, 51), "Yellow", "Goldsand")
    p.build("Stone circle", (-7, 31), name="The Old Crown")
    p.build("Obelisk", (2, 64))
    p.muster("Infantry", (-5, 47), "Yellow")


def ships(p):
    p.muster("Ship", (1, 49), "Red")
    p.muster("Ship", (4, 48), "Red")
    p.muster("Ship", (5, 53), "Blue")
    p.muster("Ship", (0, 56), "Yellow")
    p.muster("Ship Ship", (7, 61), "Purple")
    p.muster("Ship", (10, 60), "Purple")
    p.muster("Ship", (-17, 49), "Red")
