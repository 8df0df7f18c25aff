"""A world of several maps being put together: painted ones from text, rooms, and what joins them."""

import random

STEPS = {
    "n": (0, -1), "ne": (1, -1), "e": (1, 0), "se": (1, 1),
    "s": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (-1, -1),
}  # fmt: skip
OPPOSITE = {**dict(zip(STEPS, [*STEPS][4:] + [*STEPS][:4])), "up": "down", "down": "up", "level": "level"}

TERRAINS = {
    "#": "Rock", ".": "Flagstones", "_": "Floorboards", ",": "Grass", "p": "Plains", "f": "Forest",
    "h": "Hills", "M": "Mountains", "~": "Shallow water", "W": "Deep water", "b": "Beach", "%": "Swamp",
    " ": None,
}  # fmt: skip
# These stand on the plan's floor.
THINGS = {
    "@": "Player start", "T": "Table", "C": "Crate", "O": "Pillar", "B": "Bookshelf", "E": "Bed",
    "S": "Screen", "!": "Potion", "$": "Coins", "?": "Scroll", "/": "Sword", "k": "Brass key",
    "K": "Iron key", "r": "Rat", "s": "Skeleton", "g": "Guard", ":": "Footprints", "*": "Scent",
}  # fmt: skip
ROAD = "="


class Estate:
    def __init__(self, world, seed):
        self.world, self.random = world, random.Random(seed)
        self.codes = {terrain["name"]: terrain["code"] for terrain in world["catalog"]["terrains"]}
        world["maps"] = []

    def _map(self, name, size, projection, rows, **more):
        width, height = size
        settings = {"name": name, "width": width, "height": height, "projection": projection}
        self.world["maps"].append({**settings, "wrap": "none", "stacking": "freely", "rows": rows, **more})
        return self.world["maps"][-1]

    def add(self, map_, group, place, **fields):
        """`place` is x and y, and on a room map the floor too."""
        record = {"id": f"{self.random.getrandbits(64):016x}", **dict(zip(("x", "y", "floor"), place)), **fields}
        map_["rows"][place[1]].setdefault(group, []).append(record)
        return record

    def painted(self, name, projection, floor, plan, **properties):
        lines = plan.strip("\n").split("\n")
        width = max(map(len, lines))
        lines = [line.ljust(width) for line in lines]
        rows = [
            {
                "y": y,
                "terrain": [self.codes.get(TERRAINS.get(sign, TERRAINS[floor]), 0) for sign in line],
                "routes": {"Road": [int(sign == ROAD) for sign in line]},
            }
            for y, line in enumerate(lines)
        ]
        map_ = self._map(name, (width, len(lines)), projection, rows, properties=properties)
        for y, line in enumerate(lines):
            for x, sign in enumerate(line):
                if sign in THINGS:
                    self.add(map_, "things", (x, y), kind=THINGS[sign])
        return map_

    def room_map(self, name, size, **properties):
        return self._map(name, size, "overhead", [{"y": y} for y in range(size[1])], type="rooms", properties=properties)

    def barriers(self, map_, kind, side, cells, **key):
        dx, dy = STEPS[side]
        for x, y in cells:
            self.add(map_, "barriers", (x, y), kind=kind, to=[x + dx, y + dy], **key)

    def link(self, near, far, slope="level"):
        """Both ways. Each end is a map and a place."""
        for (map_, place), (to, there), way in [(near, far, slope), (far, near, OPPOSITE[slope])]:
            self.add(map_, "links", place, to={"map": to["name"], **dict(zip(("x", "y", "floor"), there))}, slope=way)


def join(room, side, other, back=None, **door):
    """Both ways, unless `back` is False."""
    room.setdefault("exits", {})[side] = {"to": other["id"], **door}
    if back is not False:
        other.setdefault("exits", {})[back or OPPOSITE[side]] = {"to": room["id"], **door}
