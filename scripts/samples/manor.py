"""The Manor: a house of rooms on three floors, two of them painted, and the vale that it stands in."""

from estate import join

# Each is its name, its x, y and floor, and its description.
ROOMS = [
    ("Gate", (7, 8, 0), "Two stone herons guard the way. The road to the vale begins here."),
    ("Gravel drive", (7, 7, 0), "Weeds push through the gravel. The house watches with forty windows."),
    ("Rose garden", (6, 7, 0), "The roses have climbed their frames and started on the statues."),
    ("Stable yard", (8, 7, 0), "A pump drips into a mossy trough."),
    ("Stables", (9, 7, 0), "Six stalls, five of them empty. The sixth smells of fresh hay."),
    ("Porch", (7, 6, 0), "A mat says nothing at all. The bell pull comes off in your hand."),
    ("Conservatory", (5, 6, 0), "Palms press against the green glass. It is always a little too warm."),
    ("Scullery", (9, 6, 0), "Copper pans hang over a sink deep enough to bathe in."),
    ("Great hall", (7, 5, 0), "Pillars carry a roof lost in shadow. The long table is laid for nobody."),
    ("Drawing room", (6, 5, 0), "Dust sheets make a herd of pale animals out of the furniture."),
    ("Library", (5, 5, 0), "The shelves stand so close that one could get lost among them."),
    ("Dining room", (8, 5, 0), "Twelve chairs, and a thirteenth pushed back as if in a hurry."),
    ("Kitchen", (9, 5, 0), "The range is cold, but the kettle is not."),
    ("Grand staircase", (7, 4, 0), "Oak steps sweep up past a line of disapproving portraits."),
    ("Music room", (6, 4, 0), "The piano lacks one key. The door to the west does not."),
    ("Study", (5, 4, 0), 'Papers cover the desk. The top one reads: "Under the well, and keep it locked."'),
    ("Billiard room", (8, 4, 0), "A game was left unfinished. Red was winning."),
    ("Pantry", (9, 4, 0), "Jars of plums, labelled by year. A trapdoor stands open."),
    ("Terrace", (7, 3, 0), "A flagged walk with a view of the hills. A path runs east behind the house."),
    ("Kitchen garden", (10, 3, 0), "Beans, leeks, and a scarecrow in a rather good coat."),
    ("Landing", (7, 4, 1), "A tall clock ticks, though its hands are gone."),
    ("Long gallery", (6, 4, 1), "Made for walking in wet weather. The carpet is worn down the middle."),
    ("Master bedroom", (5, 4, 1), "The bed has curtains, and the curtains have moths."),
    ("Dressing room", (5, 5, 1), "Three mirrors show you from every side. One is slightly late."),
    ("Guest room", (8, 4, 1), "A trunk waits by the door, packed and labelled."),
    ("Nursery", (9, 4, 1), "The rocking horse has only just stopped."),
    ("Linen room", (9, 5, 1), "Shelves of sheets, and a laundry chute just wide enough."),
    ("Minstrels' loft", (7, 5, 1), "A narrow balcony above the great hall."),
    ("Chapel", (7, 3, 1), "One candle burns under a window of blue glass."),
    ("Cellar steps", (9, 4, -1), "The air turns cold and tastes of stone."),
    ("Wine cellar", (8, 4, -1), "The racks are full of bottles, and the bottles of dust."),
    ("Laundry", (9, 5, -1), "A heap of sheets lies under the mouth of a chute."),
    ("Boiler room", (8, 5, -1), "Pipes knock to each other overhead."),
    ("Coal store", (7, 5, -1), "Black on black. Something small scurries away."),
    ("Old well", (7, 4, -1), "Older than the house. An iron door is set in its western side."),
    ("Crypt", (6, 4, -1), "The family's silver lies here, along with the family."),
]

DOOR = {"door": "unlocked"}
# Each is a room, its side, the room there, and any more arguments of `join`.
EXITS = [
    ("Gate", "n", "Gravel drive", {}),
    ("Gravel drive", "w", "Rose garden", {}),
    ("Gravel drive", "e", "Stable yard", {}),
    ("Gravel drive", "n", "Porch", {}),
    ("Stable yard", "e", "Stables", DOOR),
    ("Stable yard", "ne", "Scullery", DOOR),
    ("Rose garden", "nw", "Conservatory", DOOR),
    ("Conservatory", "n", "Library", DOOR),
    ("Porch", "n", "Great hall", DOOR),
    ("Great hall", "w", "Drawing room", {}),
    ("Great hall", "e", "Dining room", {}),
    ("Great hall", "n", "Grand staircase", {}),
    ("Drawing room", "w", "Library", {}),
    ("Drawing room", "n", "Music room", {}),
    ("Music room", "w", "Study", {"door": "locked", "key": "Brass key"}),
    ("Music room", "e", "Grand staircase", {}),
    ("Dining room", "e", "Kitchen", DOOR),
    ("Dining room", "n", "Billiard room", {}),
    ("Kitchen", "s", "Scullery", {}),
    ("Kitchen", "n", "Pantry", {}),
    ("Grand staircase", "n", "Terrace", DOOR),
    ("Terrace", "e", "Kitchen garden", {}),
    ("Kitchen garden", "sw", "Pantry", DOOR),
    ("Grand staircase", "up", "Landing", {}),
    ("Landing", "w", "Long gallery", {}),
    ("Landing", "e", "Guest room", DOOR),
    ("Landing", "s", "Minstrels' loft", {}),
    ("Landing", "n", "Chapel", DOOR),
    ("Long gallery", "w", "Master bedroom", DOOR),
    ("Master bedroom", "s", "Dressing room", {}),
    ("Guest room", "e", "Nursery", {}),
    ("Nursery", "s", "Linen room", {}),
    ("Linen room", "down", "Laundry", {"back": False}),
    ("Pantry", "down", "Cellar steps", {}),
    ("Cellar steps", "w", "Wine cellar", {}),
    ("Cellar steps", "s", "Laundry", {}),
    ("Laundry", "w", "Boiler room", {}),
    ("Boiler room", "w", "Coal store", {}),
    ("Coal store", "n", "Old well", {"back": False}),
    ("Wine cellar", "w", "Old well", {}),
    ("Old well", "w", "Crypt", {"door": "locked", "key": "Iron key"}),
]

OUTSIDE = ["Gate", "Gravel drive", "Rose garden", "Stable yard", "Terrace", "Kitchen garden"]
LIGHTING = {
    "dim": ["Library", "Chapel", "Cellar steps", "Wine cellar", "Laundry", "Boiler room"],
    "dark": ["Coal store", "Old well", "Crypt"],
}
CONTAINERS = {
    "Dressing room": ("Jewel box", ["Brass key", "Coins"]),
    "Study": ("Desk", ["Iron key", "Scroll"]),
    "Pantry": ("Top shelf", ["Potion"]),
    "Crypt": ("Strongbox", ["Coins", "Coins", "Sword"]),
}
THINGS = [("Gate", "Player start"), ("Stables", "Villager"), ("Coal store", "Rat"), ("Crypt", "Skeleton"), ("Chapel", "Scroll")]

GREAT_HALL = """
.............
.O.........O.
.............
...TTTTTTT...
.............
.O....:....O.
......:......
C...........S
CC.........g.
"""

LIBRARY = """
BBBBB_BBBBB
?___B______
BBB_B_BBB_B
____B___B__
_BBBBBB_B__
___________
_T_T___B_B_
_______B!B_
BBBBB_BBBBB
"""

VALE = """
MMMMhhhfffffff,,,,,hhMMMMM
MMhhhhfffff,,,,,,,,,hhhMMM
Mhhh,,fff,,,,,,,,,,,,,hhhM
hh,,,,,,,,,,,,=,,,,ff,,hhh
h,,,,,,,,,,,,,=,,,ffff,,hh
,,,,=======,,,=,,,fffff,,h
,,,,=,,,,,=====,,,,fff,,,,
,ff,,,,,,,,,,,=,,,,,,,,,,,
ffff,,pppppp,,======,,,,,,
fffff,pppppp,,=,,,,=====,,
ffff,,,ppppp,,=,,,,,,,,,,,
fff,,,,,,,,,,,=,,,,,%%%,,,
ff,,,,,,,,,,,,=,,,,%%%%%,,
,,,,,bbbbbb,,,=,,bbb%%%bbb
bbbbbb~~~~bbbbbbbb~~~~~~~~
~~~~~~~WWW~~~~~~~~~WWWWWWW
WWWWWWWWWWWWWWWWWWWWWWWWWW
WWWWWWWWWWWWWWWWWWWWWWWWWW
"""


def draw(estate):
    house = estate.room_map("Manor", (16, 12), description="A house to walk through, with two keys to find. Press F5.")
    rooms = {name: estate.add(house, "rooms", place, name=name, description=text) for name, place, text in ROOMS}
    places = {name: place for name, place, _ in ROOMS}
    for name, side, other, more in EXITS:
        join(rooms[name], side, rooms[other], **more)
    for name in OUTSIDE:
        rooms[name]["outside"] = True
    for lighting, names in LIGHTING.items():
        for name in names:
            rooms[name]["lighting"] = lighting
    for name, (container, contents) in CONTAINERS.items():
        rooms[name]["containers"] = [{"name": container, "contents": contents}]
    for name, kind in THINGS:
        estate.add(house, "things", places[name], kind=kind)

    hall = estate.painted("Great hall", "angled", ".", GREAT_HALL)
    estate.barriers(hall, "wall", "n", [(10, 7), (12, 7)])
    estate.barriers(hall, "door", "n", [(11, 7)])
    estate.barriers(hall, "wall", "w", [(10, 7), (10, 8)])
    rooms["Great hall"]["interior"] = {"map": hall["name"]}
    library = estate.painted("Library", "overhead", "_", LIBRARY)
    rooms["Library"]["interior"] = {"map": library["name"], "entrances": {"e": [10, 5], "link": [5, 5]}}

    vale = estate.painted("The Vale", "angled", ",", VALE)
    estate.link((house, places["Gate"]), (vale, (14, 3)))
    for kind, place, name in [("Castle", (13, 1), "The manor"), ("Village", (4, 7), "Nether End"), ("Farm", (8, 8), None)]:
        estate.add(vale, "structures", place, kind=kind, owner=None, **({"name": name} if name else {}))
    for name, place, height in [("Beacon Hill", (23, 3), 310), ("The Landing", (14, 13), 2), ("Old Oak", (5, 9), None)]:
        estate.add(vale, "things", place, kind="Landmark", name=name, height=height)
