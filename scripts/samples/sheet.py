"""A map being filled in: its cells by (x, y), its entities, and the JSON that they become."""

import random
from itertools import product

from terrains import DEEP, WATER

TYPICAL_COUNT = {"Infantry": 800, "Archers": 400, "Cavalry": 240, "Catapult": 12, "Ship": 6}


class Sheet:
    def __init__(self, world, seed):
        self.world = world
        self.map = world["maps"][0]
        self.width, self.height = self.map["width"], self.map["height"]
        self.projection = self.map["projection"]
        self.kinds = {kind["name"]: kind for kind in world["catalog"]["structures"]}
        self.random = random.Random(seed)
        self.terrain = {(x, y): DEEP for y in range(self.height) for x in range(self.width)}
        self.deposits = {}  # cell -> (material, amount); two on one cell would hide each other
        self.routes = {route["name"]: set() for route in world["catalog"]["routes"]}
        self.built = set()
        self.manned = set()

    def describe(self, name, **properties):
        self.map.update(name=name, properties=properties)

    def to_lattice(self, cell):
        x, y = cell
        return (x + (y + 1) // 2, y // 2 - x) if self.projection == "layered" else cell

    def from_lattice(self, u, v):
        return ((u - v) // 2, u + v) if self.projection == "layered" else (u, v)

    def step(self, cell, du, dv):
        u, v = self.to_lattice(cell)
        return self.from_lattice(u + du, v + dv)

    def around(self, cell, reach=1):
        steps = product(range(-reach, reach + 1), repeat=2)
        return [near for step in steps if (near := self.step(cell, *step)) in self.terrain]

    def footprint(self, kind, anchor):
        size = self.kinds[kind]["footprint"]
        return [self.step(anchor, du, dv) for du, dv in product(range(size), repeat=2)]

    def build(self, kind, anchor, owner, name, ground):
        """Adds a structure, on `ground` wherever the land there does not suit it."""
        for cell in self.footprint(kind, anchor):
            if self.terrain[cell] not in self.kinds[kind]["allowed_terrain"]:
                self.terrain[cell] = ground
            self.built.add(cell)
        self._add("structures", kind, anchor, owner=owner, name=name)

    def muster(self, kinds, cell, owner):
        """Adds one unit of each of the space-separated kinds, as a stack."""
        roll = self.random.randint
        for kind in kinds.split():
            if (kind == "Ship") != (self.terrain[cell] in WATER):
                raise ValueError(f"{owner} {kind} is on {self.terrain[cell]} at {cell}")
            self._add(
                "units",
                kind,
                cell,
                owner=owner,
                order=sum(unit["x"] == cell[0] for unit in self.map["rows"][cell[1]]["units"]),
                count=TYPICAL_COUNT[kind] * roll(2, 6) // 4,
                morale=roll(140, 250),
                training=roll(90, 230),
                experience=roll(20, 200),
                fatigue=roll(0, 90),
            )
        self.manned.add(cell)

    def _add(self, group, kind, cell, **fields):
        x, y = cell
        record = {"id": f"{self.random.getrandbits(64):016x}", "kind": kind, "x": x, "y": y}
        record.update((key, value) for key, value in fields.items() if value is not None)
        self.map["rows"][y][group].append(record)

    def finish(self):
        codes = {terrain["name"]: terrain["code"] for terrain in self.world["catalog"]["terrains"]}
        rows = self.map["rows"]
        for y, row in enumerate(rows):
            row["terrain"] = [codes[self.terrain[x, y]] for x in range(self.width)]
            row["materials"] = {material: [0] * self.width for material in row["materials"]}
            row["routes"] = {
                name: [int((x, y) in cells) for x in range(self.width)]
                for name, cells in self.routes.items()
            }
        taken = self.built.union(self.manned, *self.routes.values())
        for (x, y), (material, amount) in self.deposits.items():
            if (x, y) not in taken:
                rows[y]["materials"][material][x] = amount
        return self.world
