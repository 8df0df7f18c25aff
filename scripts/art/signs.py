"""Things that mark a place: where play starts, a landmark, and the traces of a passer-by."""

from palette import CRIMSON, GOLD, INK, PLASTER, SHADE, WHITE
from svg import oval, trace
from units import Figure

SPRING = "#4be39a"
ODOUR = "#e6ef6a"


def player_start(scene):
    ring = oval(0, 0, 21)
    scene.floor.fill(ring, SPRING, 0.35)
    for colour, width in ((INK, 7), (SPRING, 4.8), (WHITE, 1.6)):
        scene.floor.stroke(ring, colour, width)
    pen = scene.sprite(0, 0).moved(0, 2)
    pen.shadow(6)
    figure = Figure(pen)
    figure.part("M0-32Q9-31 22-24Q9-18 0-16Z", GOLD[1])
    figure.shade("M0-20Q10-21 22-24Q9-18 0-16Z")
    figure.pen.glint(7.4, -24.6, 4.6)
    figure.rod("M0 0V-33", PLASTER, 2)
    figure.part(oval(0, -34.6, 2.2), GOLD[1])


def landmark(scene):
    pen = scene.sprite(0, 0).moved(0, 6)
    pen.shadow(9)
    pin = "M0 0Q-4-8-10-16.6A12.6 12.6 0 1 1 10-16.6Q4-8 0 0Z"
    # A pale halo keeps the dark outline from sinking into forest and sea.
    pen.stroke(pin, WHITE, 5.6, 0.9)
    figure = Figure(pen)
    figure.part(pin, CRIMSON)
    figure.shade("M0 0Q4-8 10-16.6A12.6 12.6 0 0 0 5-35.8Q13-24 0 0Z")
    figure.part(oval(0, -24.4, 5), PLASTER)
    figure.pen.stroke("M-9.4-26q1-6 6.4-7.8", WHITE, 1.6, 0.65)


def scent(scene):
    floor = scene.floor
    floor.haze(0, 0, 28, 28, ODOUR, 0.42)
    wisps = "".join(trace("M", x, y, "q-6-6 0-12t0-12") for x, y in ((-11, 14), (0, 10), (11, 14)))
    floor.stroke(wisps, "#39431a", 5.6, 0.65)
    floor.stroke(wisps, ODOUR, 2.6, 0.85)
    floor.fill(oval(-19, -7, 1.8) + oval(6, 19, 2) + oval(16, -16, 1.6), ODOUR, 0.85)


def footprints(scene):
    boot = "M-3 2Q-6-9 0-9.6Q5.6-9 3 2ZM-3 4.2h6Q3.6 9.6 0 9.6T-3 4.2Z"
    for x, y, turn in ((-12, 17, 0), (6, 7, 22), (-5, -9, 0), (13, -19, 22)):
        pen = scene.floor.moved(x, y, 0.95, turn)
        pen.stroke(boot, PLASTER, 2, 0.3)
        pen.fill(boot, SHADE, 0.6)


SIGNS = {"player-start": player_start, "landmark": landmark, "scent": scent, "footprints": footprints}
