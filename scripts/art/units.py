"""Game pieces: outlined figures on a base in the owner's colour."""

from palette import BARK, GOLD, GRANITE, INK, OWNER, PLASTER, SAPWOOD, SHADE, SKIN, STEEL, TIMBER, tone
from scene import SQUARE
from svg import oval, trace

HORSE = "#f3e9da"


class Figure:
    """Draws parts with a fine line each, over one heavy outline around them all."""

    def __init__(self, pen):
        self.outline, self.pen = pen.group(), pen.group()

    def part(self, data, colour):
        self.outline.stroke(data, INK, 2.8)
        self.pen.fill(data, colour, edge=INK, width=0.8)

    def rod(self, data, colour, width):
        self.outline.stroke(data, INK, width + 2.8)
        self.pen.stroke(data, INK, width + 1.4)
        self.pen.stroke(data, colour, width)

    def shade(self, data):
        self.pen.fill(data, "#000", 0.22)

    def shine(self, data):
        self.pen.fill(data, "#fff", 0.45)


def base(scene):
    """Draws the base and returns a figure standing on it."""
    rx, ry = 20, 20 * scene.view.upright.squash * 0.85
    pen = scene.pen.moved(0, 5 if scene.view is SQUARE else 0)
    pen.haze(3, 4, rx + 7, ry + 6, SHADE, 0.45)
    side = trace("M", -rx, "0v3.5a", rx, ry, "0 0 0", 2 * rx, "0V0Z")
    pen.stroke(side + oval(0, 0, rx, ry), INK, 2.6)
    pen.lit(side, OWNER, -0.32)
    pen.fill(oval(0, 0, rx, ry), OWNER)
    pen.stroke(oval(0, 0, rx - 1.6, ry - 1.3), "#fff", 1, 0.5)
    pen.haze(1.5, 1, 15, ry * 0.65, SHADE, 0.4)
    return Figure(pen.moved(0, 1))


def body(figure):
    figure.part("M-6.5-9h5.5V1.5h-6.5ZM1-9h5.5V-2q3 .5 3 3.5H1Z", BARK)
    figure.part("M-7-26H7L9.5-7Q0-4-9.5-7Z", OWNER)
    figure.shade("M3-26H7L9.5-7Q7-6 4-5.7Z")
    figure.pen.stroke("M-8-13.5Q0-12 8-13.5", INK, 2)
    figure.pen.fill(oval(0.5, -12.7, 1.5), GOLD[1])


def head(figure, x, y):
    figure.part(oval(x, y, 7, 6.8), SKIN)
    figure.pen.stroke(trace("M", x, y + 0.8, "v1.2m4.2-1.2v1.2"), INK, 1.4)


def helmet(figure, x, y):
    figure.part(trace("M", x - 1, y - 9, "q-1-7-7-5.5q-4 1.5-4.5 7q4-3.5 7-1Z"), OWNER)
    head(figure, x, y)
    figure.part(trace("M", x - 8, y + 4, "v-5.5a8 8.5 0 0 1 16 0v.5h-11v5Z"), STEEL)
    figure.shade(trace("M", x + 2, y - 9.7, "q6 2 6 8.7h-4q1-5-2-8.7Z"))
    figure.pen.stroke(trace("M", x - 5.4, y - 3, "q.4-3 3.4-4.4"), "#fff", 1.3)


def infantry(scene):
    figure = base(scene)
    body(figure)
    figure.part("M12-21V-40l2.2-4.5 2.2 4.5V-21Z", "#f1f5f9")
    figure.shade("M14.2-21V-44.5l2.2 4.5V-21Z")
    figure.rod("M6.5-23L13-17", STEEL, 3.4)
    figure.rod("M10-21h8.4", GOLD[1], 1.5)
    figure.part(oval(14.2, -17, 2.7), SKIN)
    helmet(figure, 0, -31.5)
    figure.part("M-17-24q7.5-2.5 15 0v7q0 8-7.5 12Q-17-9-17-17Z", PLASTER)
    figure.pen.fill("M-15.2-22.7q5.7-1.7 11.4 0v5.7q0 6.5-5.7 9.8q-5.7-3.3-5.7-9.8Z", OWNER)
    figure.pen.stroke("M-9.5-21v10.5M-13-17h7", GOLD[2], 1.6)


def archers(scene):
    figure = base(scene)
    figure.rod("M-10-29l-3-7M-8-30l-1.5-7.5", PLASTER, 1.6)
    figure.rod("M-6-15l-4-13", TIMBER, 4.6)
    body(figure)
    figure.part("M-9-28Q-11-38-6-42l-4-4Q9-46 9-31Q9-24 0-23.5Q-7-23.5-9-28Z", "#5f8f4c")
    figure.shine("M-8-30Q-9.5-38-4.5-42l-2-2.5 4 .7Q-7-38-8-30Z")
    figure.part(oval(2, -31, 5.8, 5.6), SKIN)
    figure.pen.stroke("M1-31.5v1.2m4-1.2v1.2", INK, 1.4)
    figure.pen.stroke("M11-39L1-20 11-3", PLASTER, 0.9)
    figure.rod("M6-21.5L16-20", OWNER, 3)
    figure.rod("M11-39Q15-37 17-30Q20-20 17-12Q15-5 11-3", "#d39a55", 2)
    figure.rod("M1-20H22", SAPWOOD, 0.9)
    figure.part("M21-22.4l5 2.4-5 2.4Z", STEEL)
    figure.part(oval(0, -20, 2.4) + oval(17.5, -19, 2.3), SKIN)


def cavalry(scene):
    figure = base(scene)
    figure.part("M-14-21Q-23-21-21-6Q-16-10-14-16Z", BARK)
    figure.rod("M-7-11l1 10M7-11L6-1", tone(HORSE, -0.25), 3)
    figure.rod("M-12-12l-1 12M11-14l6 4-2 5", HORSE, 3.2)
    figure.part("M3-23Q5-37 15-37L10-22Z", BARK)
    figure.part(
        "M-15-17Q-15-24-7-24H5Q8-34 14-35l1.5-4 2 4.5Q21-31 24.5-26Q24.5-22 21-22L16-25Q16-10 8-9H-9Q-15-10-15-17Z",
        HORSE,
    )
    figure.pen.stroke("M17.6-30.5v.6", INK, 1.5)
    figure.pen.stroke("M21.5-28.5l-2 5Q10-21 3-27", BARK, 0.9)
    figure.part("M-13-23.5H6L8-7l-3.7-2-3.6 2-3.7-2-3.6 2-3.7-2-4.2 2Z", OWNER)
    figure.pen.stroke("M-13.4-11.5H6.8", GOLD[2], 1.2)
    figure.rod("M-12-20V-50", SAPWOOD, 1.3)
    figure.part("M-12.6-50l-11 3.5 11 3.5Z", OWNER)
    figure.part("M-8-35H2L3-22H-9Z", OWNER)
    figure.shade("M-1-35H2L3-22H-1Z")
    figure.rod("M-3-22l3 4-1 4M-6-31l-5 2", STEEL, 3)
    helmet(Figure(figure.pen.moved(-2, -39, 0.8)), 0, 0)


def wheel(figure, x, y):
    figure.part(oval(x, y, 6.2), BARK)
    figure.pen.fill(oval(x, y, 4.3), SAPWOOD)
    figure.pen.stroke(trace("M", x - 4, y, "h8m-4-4v8m-2.8-6.8l5.6 5.6m0-5.6l-5.6 5.6"), BARK, 0.9)
    figure.pen.fill(oval(x, y, 1.8), OWNER, edge=INK, width=0.6)


def catapult(scene):
    figure = base(scene)
    figure.rod("M9-28V-46", SAPWOOD, 1.1)
    figure.part("M9.6-46q3-1.5 6 0t6 0l-2.5 3.7 2.5 3.7q-3 1.5-6 0t-6 0Z", OWNER)
    figure.rod("M5-10L-13-33", "#d39a55", 3)
    figure.part(oval(-13.5, -39.5, 4.8), GRANITE[1])
    figure.shine(oval(-15, -41, 1.9, 1.5))
    figure.part("M-22-37.5l14 1Q-9-30-15.5-30.5Q-21-31-22-37.5Z", BARK)
    figure.rod("M-4-10L8-28 16-10M8-28V-10", TIMBER, 2.8)
    figure.part(oval(8, -28, 3), STEEL)
    figure.part("M-19-13H19v6H-19Z", TIMBER)
    figure.part("M-4-16h8v7q0 4-4 6q-4-2-4-6Z", OWNER)
    wheel(figure, -11.5, -4)
    wheel(figure, 11.5, -4)


def ship(scene):
    figure = base(scene)
    figure.rod("M0-12V-50M17-15l8-5", BARK, 1.5)
    figure.part("M.7-51l10 2.5-10 2.7Z", OWNER)
    figure.part("M3-42Q17-34 23-20L12-21Z", PLASTER)
    figure.part("M-13-42H10Q17-31 11-19Q0-22-12-19Q-7-31-13-42Z", "#fffaf0")
    figure.pen.fill(
        "M-8.4-41.6h4.6Q2.5-31-2.8-20.8l-4.6 .5Q-2.4-31-8.4-41.6ZM.8-41.6h4.6Q12-31 6.4-20.4l-4.6-.5Q7.2-31 .8-41.6Z",
        OWNER,
    )
    figure.pen.fill("M7-42h3Q17-31 11-19l-4-1Q13-31 7-42Z", "#000", 0.14)
    figure.rod("M-14.5-42h26", BARK, 1.2)
    figure.part("M-22-20h10l1.5 6H10l2-3h9Q19-2 10 2H-12Q-20-3-22-20Z", TIMBER)
    figure.shade("M-18-6H17.5Q15 0 10 2H-12Q-16-1-18-6Z")
    figure.pen.stroke("M-20-14h8M12.5-14h7", GOLD[1], 1.3)
    for x in (-8, 0, 8):
        figure.part(oval(x, -10, 2.9), OWNER)
    figure.pen.fill("M-17 1q2-5 6-2q3-3.5 7 0q4-3.5 8 0q4-3.5 7 0q4-3 5 2q-16 7-33 0Z", "#e8f7fb", edge=INK, width=0.7)


UNITS = {"infantry": infantry, "archers": archers, "cavalry": cavalry, "catapult": catapult, "ship": ship}
