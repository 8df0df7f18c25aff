"""Brushes for the small scenarios, which are composed as they will be seen.

A point is (across, down) on the screen. On an overhead map that is the cell itself. On a map of
diamonds it is (u - v, u + v): both count half diamonds, so cells lie where their sum is even.
"""

import math
from itertools import pairwise

from terrains import BEACH, DEEP, GRASS, HILLS, LAND, MOUNTAINS, SHALLOW, TALL, WATER


def distance_to_path(point, path):
    def to_segment(a, b):
        along = ((point - a) / (b - a)).real
        return abs(point - (a + (b - a) * min(1, max(0, along))))

    point = complex(*point)
    return min(to_segment(complex(*a), complex(*b)) for a, b in pairwise(path))


def is_inside(point, outline):
    x, y = point
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay)
        for (ax, ay), (bx, by) in pairwise([*outline, outline[0]])
    )
    return crossings % 2 == 1


def wobble(point):
    """Bends the plane a little, so that no oval comes out symmetrical and no edge straight."""
    x, y = point
    return (
        x + 0.5 * math.sin(0.9 * y + 0.4 * x) + 0.3 * math.sin(2.1 * y - 1.3 * x),
        y + 0.5 * math.sin(0.8 * x - 0.3 * y + 2) + 0.3 * math.sin(1.9 * x + 1.1 * y),
    )


class Painter:
    def __init__(self, sheet):
        self.sheet = sheet
        self.diamonds = sheet.projection != "overhead"

    def point_of(self, cell):
        u, v = self.sheet.to_lattice(cell)
        return (u - v, u + v) if self.diamonds else (u, v)

    def cell_at(self, point):
        across, down = point
        if not self.diamonds:
            return point
        return self.sheet.from_lattice((down + across) // 2, (down - across + 1) // 2)

    def paint(self, terrain, covers, over=None):
        for cell, old in self.sheet.terrain.items():
            if (over is None or old in over) and covers(wobble(self.point_of(cell))):
                self.sheet.terrain[cell] = terrain

    def fill(self, terrain):
        self.paint(terrain, lambda _: True)

    def area(self, terrain, outline, over=None):
        self.paint(terrain, lambda point: is_inside(point, outline), over)

    def stroke(self, terrain, radius, path, over=LAND):
        self.paint(terrain, lambda point: distance_to_path(point, path) <= radius, over)

    def blobs(self, terrain, ovals, over=LAND):
        """Each oval is (across, down, half width, half height)."""

        def covers(point):
            px, py = point
            return any(math.hypot((px - x) / w, (py - y) / h) <= 1 for x, y, w, h in ovals)

        self.paint(terrain, covers, over)

    def dots(self, terrain, points):
        """Single cells, exactly where they are asked for."""
        for point in points:
            self.sheet.terrain[self.cell_at(point)] = terrain

    def route(self, name, path):
        """A road, a river or a railway, which crosses corners where that is shorter."""
        sheet = self.sheet
        for start, end in pairwise(map(self.cell_at, path)):
            (u, v), (end_u, end_v) = sheet.to_lattice(start), sheet.to_lattice(end)
            steps = max(abs(end_u - u), abs(end_v - v))
            for step in range(steps + 1):
                du, dv = (math.floor(far * step / steps + 0.5) for far in (end_u - u, end_v - v))
                sheet.routes[name].add(sheet.step(start, du, dv))

    def channel(self, path):
        """Moves one lattice axis at a time, so that the water's cells share edges."""
        sheet = self.sheet
        for start, end in pairwise(map(self.cell_at, path)):
            (u, v), (end_u, end_v) = sheet.to_lattice(start), sheet.to_lattice(end)
            for step in [(0, 0), *edge_walk(end_u - u, end_v - v)]:
                cell = sheet.step(start, *step)
                if sheet.terrain.get(cell) in LAND:
                    sheet.terrain[cell] = SHALLOW

    def shallows(self):
        terrain = self.sheet.terrain
        for cell, old in terrain.items():
            if old == DEEP and any(terrain[near] in LAND for near in self.sheet.around(cell)):
                terrain[cell] = SHALLOW

    def beaches(self, over):
        terrain = self.sheet.terrain
        for cell, old in terrain.items():
            edges = (self.sheet.step(cell, *step) for step in [(1, 0), (0, 1), (-1, 0), (0, -1)])
            if old in over and any(terrain.get(near) in WATER for near in edges):
                terrain[cell] = BEACH

    def deposit(self, material, points):
        """The first point is the richest, so that a patch thins out toward its edge."""
        step = 800 // len(points)
        for rank, point in enumerate(points):
            cell = self.cell_at(point)
            if self.sheet.terrain[cell] in LAND:
                self.sheet.deposits[cell] = (material, max(400, 1200 - step * rank))

    def build(self, kind, point, owner=None, name=None):
        """`point` is the anchor: the top left square, or the top diamond."""
        anchor = self.cell_at(point)
        for cell in self.sheet.footprint(kind, anchor):
            if self.sheet.terrain[cell] in WATER and kind != "Lighthouse":
                raise ValueError(f"the {kind} at {point} is in the water")
            self._clear_view(cell)
        self.sheet.build(kind, anchor, owner, name, HILLS if kind == "Mine" else GRASS)

    def muster(self, kinds, point, owner):
        self._clear_view(self.cell_at(point))
        self.sheet.muster(kinds, self.cell_at(point), owner)

    def _clear_view(self, cell):
        """Lowers the trees and peaks that would stand on a cell or in front of it."""
        steps = [(0, 0), (0, 1), (1, 0), (1, 1)] if self.diamonds else [(0, 0), (0, 1)]
        terrain = self.sheet.terrain
        for near in (self.sheet.step(cell, *step) for step in steps):
            if terrain.get(near) in TALL:
                terrain[near] = HILLS if terrain[near] == MOUNTAINS else GRASS


def edge_walk(du, dv):
    """The offsets on the way to (du, dv), each one edge from the last."""
    moves = [((i + 0.5) / abs(du), 1 if du > 0 else -1, 0) for i in range(abs(du))]
    moves += [((i + 0.5) / abs(dv), 0, 1 if dv > 0 else -1) for i in range(abs(dv))]
    u = v = 0
    for _, move_u, move_v in sorted(moves):
        u, v = u + move_u, v + move_v
        yield u, v
