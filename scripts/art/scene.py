"""Projects one model into either view and paints it from back to front.

Ground coordinates have 64 units to a cell and their origin in the middle of the
footprint. The viewer sees the sides that face +y and +x; z is up.
"""

import math
import random
from dataclasses import dataclass

from svg import Pen, number, trace

CELL = 64


@dataclass(frozen=True)
class Camera:
    turn: float  # degrees about the vertical
    scale: float
    squash: float  # how much depth is foreshortened
    rise: float  # pixels for a unit of height

    def facing(self, x, y, yaw=0):
        """Splits a ground vector into (to the right, towards the viewer)."""
        angle = math.radians(self.turn + yaw)
        return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)

    def project(self, x, y, z=0, yaw=0):
        right, near = self.facing(x, y, yaw)
        return right * self.scale, near * self.scale * self.squash - z * self.rise


@dataclass(frozen=True)
class View:
    name: str
    ground: Camera
    upright: Camera
    sprite_scale: float
    cell_width: int


ISOMETRIC = Camera(45, math.sqrt(2), 0.5, 1.2)
DIAMOND = View("diamond", ISOMETRIC, ISOMETRIC, 1.15, 128)
# Seen dead ahead a house is two rectangles, so on squares it is turned to show a shaded side.
SQUARE = View("square", Camera(0, 1, 1, 0.95), Camera(20, 1.08, 0.62, 0.98), 0.95, 64)
VIEWS = (SQUARE, DIAMOND)


class Frame:
    """The local coordinates of one upright object."""

    def __init__(self, pen, camera, origin, yaw=0):
        self.pen, self.camera, self.origin, self.yaw = pen, camera, origin, yaw

    def point(self, x, y, z=0):
        right, down = self.camera.project(x, y, z, self.yaw)
        return self.origin[0] + right, self.origin[1] + down

    def at(self, x, y, z=0, yaw=0):
        return Frame(self.pen, self.camera, self.point(x, y, z), self.yaw + yaw)

    def plane(self, origin, across, down):
        """A pen for flat drawing on the plane through `origin` with these two axes."""
        axes = (*self.camera.project(*across, self.yaw), *self.camera.project(*down, self.yaw))
        matrix = " ".join(number(value, 3) for value in axes)
        return self.pen.group(f"matrix({matrix} {trace(self.point(*origin))})")

    def floor(self, z=0):
        return self.plane((0, 0, z), (1, 0, 0), (0, 1, 0))

    def sprite(self, x=0, y=0, z=0, scale=1):
        """A pen that faces the viewer, at the model's own scale."""
        return self.pen.moved(*self.point(x, y, z), scale * self.camera.rise)


class Scene:
    """One picture: flat things on `floor`, then upright things sorted by depth."""

    def __init__(self, view, seed, cells=1):
        self.view, self.cells = view, cells
        self.random = random.Random(seed)
        self.pen = Pen()
        self.floor = Frame(self.pen, view.ground, (0, 0)).floor()
        self.standing = []

    def _layer(self, x, y, rim):
        # Whatever rings a courtyard is wholly behind or wholly before what stands in it.
        depth = self.view.ground.facing(x, y)[1] * (10 if rim else 1)
        pen = Pen(self.pen.gradients)
        self.standing.append((depth, pen))
        return pen

    def frame(self, x, y, yaw=0, aligned=False, rim=False):
        """An `aligned` frame follows the ground exactly, for walls that must meet."""
        camera = self.view.ground if aligned else self.view.upright
        return Frame(self._layer(x, y, rim), camera, self.view.ground.project(x, y), yaw)

    def sprite(self, x, y, scale=1, rim=False):
        place = self.view.ground.project(x, y)
        return self._layer(x, y, rim).moved(*place, scale * self.view.sprite_scale)

    def place(self, right, near):
        """The ground place for an offset along the screen, given as it would be on a square."""
        if self.view is SQUARE:
            return right, near
        right, near = right * 0.78, near * 0.72
        return near + right, near - right

    def plant(self, draw, x, y, scale=1, *details, rim=False):
        draw(self.sprite(x, y, scale, rim), self.random, *details)

    def spots(self, count, reach):
        """Well-spread random places: each is the loneliest of a few candidates."""
        chosen = []
        for _ in range(count):
            candidates = [(self.random.uniform(-reach, reach), self.random.uniform(-reach, reach)) for _ in range(14)]
            chosen.append(
                max(candidates, key=lambda spot: min((math.dist(spot, other) for other in chosen), default=0))
            )
        return chosen

    def painted(self):
        pen = Pen(self.pen.gradients)
        pen.shapes = [self.pen] + [layer for _, layer in sorted(self.standing, key=lambda item: item[0])]
        return pen

    def document(self):
        return self.painted().centred(self.view.cell_width * self.cells // 2 + 32, CELL * self.cells // 2 + 112)
