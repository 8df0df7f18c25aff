"""The toolbar icons, white on a 24 px grid, and the application icon."""

import math

from palette import BARK, LIME, OWNER
from parts import arch, round_tower
from plants import broadleaf, conifer
from scene import DIAMOND, Frame, Scene
from solids import box, near_side
from svg import Pen, oval, polygon, polyline, rectangle, trace


def panel(x, y, width, height, radius=2):
    """A rectangle with rounded corners."""
    r, across, down = radius, width - 2 * radius, height - 2 * radius
    return trace(
        "M",
        x + r,
        y,
        "h",
        across,
        "q",
        r,
        0,
        r,
        r,
        "v",
        down,
        "q",
        0,
        r,
        -r,
        r,
        "h",
        -across,
        "q",
        -r,
        0,
        -r,
        -r,
        "v",
        -down,
        "q",
        0,
        -r,
        r,
        -r,
        "Z",
    )


def diamond(x, y, rx, ry):
    return polygon([(x - rx, y), (x, y - ry), (x + rx, y), (x, y + ry)])


def dots(radius, *places):
    return "".join(oval(x, y, radius) for x, y in places)


def rays(inner, outer):
    angles = [math.tau * step / 8 for step in range(8)]
    return "".join(polyline([(12 + r * math.cos(a), 12 + r * math.sin(a)) for r in (inner, outer)]) for a in angles)


FRAME = panel(3.5, 3.5, 17, 17)
LENS = oval(10.5, 10.5, 6.5) + "M15.4 15.4L20.5 20.5"
EYE = "M2.5 12Q6 5.5 12 5.5T21.5 12Q18 18.5 12 18.5T2.5 12Z"
LOCK = panel(5, 11, 14, 9.5) + "M12 14.7v2.2"
AROUND = [(x, y) for x in (5, 12, 19) for y in (5, 12, 19) if (x, y) != (12, 12)]
STAGGERED = [(x, y) for y in (6.5, 17.5) for x in (4.5, 12, 19.5)] + [(8.2, 12), (15.8, 12)]

# For each icon, what is stroked and what is filled.
ICONS = {
    "brush": ("M9.5 12.5L18 4q1.5-1 2.3-.3T20 6l-7.5 9Z", "M8.3 13.8l3 2.7Q11 21.5 2.8 20.8Q5 19.5 5.2 17T8.3 13.8Z"),
    "line": ("M5.5 18.5l13-13", dots(2.3, (5.5, 18.5), (18.5, 5.5))),
    "rectangle": (panel(3.5, 6, 17, 12, 1), ""),
    "ellipse": (oval(12, 12, 9, 6.5), ""),
    "fill": (
        "M10.5 5l7 7-7 7.5-7.5-7.5ZM10.5 5L8 2.7",
        "M3.5 12.5H17l-6.5 7ZM20 14.5q2.2 3.2 2.2 4.4a2.2 2.2 0 0 1-4.4 0q0-1.2 2.2-4.4Z",
    ),
    "eraser": ("M14 4l6.5 6.5L11.5 19.5H7.5L3.5 15ZM8.5 9.8l6.3 6.3M11.5 19.5h9", ""),
    "round": ("", oval(12, 12, 7)),
    "square": ("", panel(5.5, 5.5, 13, 13, 1)),
    "undo": ("M8.5 4.5L4 9l4.5 4.5M4 9H14.5a5.2 5.2 0 0 1 0 10.4H9", ""),
    "redo": ("M15.5 4.5L20 9l-4.5 4.5M20 9H9.5a5.2 5.2 0 0 0 0 10.4H15", ""),
    "overhead": ("".join(panel(x, y, 6.8, 6.8, 1) for x in (3.7, 13.5) for y in (3.7, 13.5)), ""),
    "angled": (diamond(12, 12, 10, 7.5) + "M7 8.2l10 7.6M17 8.2L7 15.8", ""),
    "layered": ("", "".join(diamond(x, y, 3.4, 3.4) for x, y in STAGGERED)),
    "all-three": (panel(3, 4, 18, 16) + "M12 4v16M12 12h9", ""),
    "grid": (FRAME + "M9.2 3.5v17M14.8 3.5v17M3.5 9.2h17M3.5 14.8h17", ""),
    "neighbours": (panel(9.3, 9.3, 5.4, 5.4, 0.5), "".join(panel(x - 1.9, y - 1.9, 3.8, 3.8, 0.8) for x, y in AROUND)),
    "fit": ("M3.5 8.5v-5h5M15.5 3.5h5v5M20.5 15.5v5h-5M8.5 20.5h-5v-5" + panel(8.5, 8.5, 7, 7, 1), ""),
    "zoom-in": (LENS + "M7.7 10.5h5.6M10.5 7.7v5.6", ""),
    "zoom-out": (LENS + "M7.7 10.5h5.6", ""),
    "heat": (
        "M11.5 2.8Q18.7 8 18.7 14.3a6.7 6.7 0 0 1-13.4 0Q5.3 11 7.5 8.5L9 10.5Q12 7.5 11.5 2.8Z",
        "M12 12.5q2.7 2.3 2.7 4a2.7 2.5 0 0 1-5.4 0q0-1.7 2.7-4Z",
    ),
    "terrain": ("M2.5 19.5L9.5 5.5l5 9.5 2.5-4 4.5 8.5ZM6.7 11.5L9.5 13l2.5-2", ""),
    "height": ("M2.5 19.5V15H8V10h5.5V5H21.5V19.5Z", ""),
    "height-raise": ("M2.5 20Q7 20 9 16.5q3-4 6 0Q17 20 21.5 20M12 10V3M9 6l3-3 3 3", ""),
    "height-lower": ("M2.5 14Q7 14 9 17.5q3 4.5 6 0Q17 14 21.5 14M12 3V11M9 8l3 3 3-3", ""),
    "height-level": ("M2.5 19.5L6 12H18l3.5 7.5M5 6.5H19M7.5 4L5 6.5 7.5 9M16.5 4L19 6.5 16.5 9", ""),
    "height-set": ("M2.5 19.5H7V11H17v8.5h4.5M9 4H15M9 7H15", ""),
    "height-smooth": ("M2.5 16Q7 5 12 12t9.5-1M2.5 20.5H21.5", ""),
    "height-roughen": ("M2.5 15L6 9l3 6 3.5-10L16 14l2.5-5 3 6M2.5 20.5H21.5", ""),
    "height-ramp": ("M2.5 19.5L15 7.5h6.5v12Z", ""),
    "flatten": ("M3 19.5H21M12 4V15M8 11l4 4 4-4", ""),
    "cut-off": ("M3 20L7.5 12h9L21 20ZM10 7.5L12 4l2 3.5M2 12H4M20 12h2", ""),
    "contours": ("M12 3.5Q21 4 20.5 13 20 21 11 20.5 3 20 3.5 12 4 3.5 12 3.5ZM12.5 8.5q4 0 3.5 4T11.5 15.5 8.5 12q.5-3.5 4-3.5Z", ""),
    "numbers": ("M4 8.5L7 6V18M12.5 9q.5-3 3.7-3t3.3 3.5Q19 12.5 12.5 18H20", ""),
    "materials": ("M7 4.5H17L21 9.5 12 20.5 3 9.5ZM3 9.5H21M10 4.5L8.5 9.5 12 20.5 15.5 9.5 14 4.5", ""),
    "structures": (
        "M5 20.5L6.5 11 5 9V4H8.2V6.5h2.2V4h3.2V6.5h2.2V4H19V9l-1.5 2L19 20.5Z",
        "M9.8 20.5V16a2.2 2.2 0 0 1 4.4 0v4.5Z",
    ),
    "units": (
        "M12 3Q15.5 5.3 19.5 5.3V11Q19.5 18 12 21Q4.5 18 4.5 11V5.3Q8.5 5.3 12 3Z",
        "M12 3V21Q4.5 18 4.5 11V5.3Q8.5 5.3 12 3Z",
    ),
    "new": ("M5.5 3H14l5 5V21H5.5ZM12.2 11v6M9.2 14h6", ""),
    "open": ("M3 19V5H9l2 2.5h7.5V11M3 19l3.5-8h15L18.5 19Z", ""),
    "save": ("M4 4H16.5L20 7.5V20H4ZM8 4V8.5h6.5V4M7.5 20V13.5h9V20", ""),
    "export": ("M4 14v6H20V14M12 15V3.5M7.7 7.7L12 3.5l4.3 4.2", ""),
    "picture": (panel(3, 4.5, 18, 15) + "M3.5 17L9 11l5 5.5 2.5-2.5 4 3.5", oval(16, 9, 1.7)),
    "sun": (oval(12, 12, 3.9) + rays(7.2, 9.4), ""),
    "moon": ("M10.5 3.7A8.5 8.5 0 1 0 20.3 13.8A7.2 7.2 0 0 1 10.5 3.7Z", ""),
    "warning": ("M12 3.5L21.5 20H2.5ZM12 9.8v4", oval(12, 16.9, 1.1)),
    "memory": (
        panel(2.5, 6, 19, 10, 1) + "M5.5 16v3M9.8 16v3M14.2 16v3M18.5 16v3",
        "".join(rectangle(x, 9, 3, 4) for x in (5.7, 10.5, 15.3)),
    ),
    "history": ("M4 9A8.5 8.5 0 1 1 4 15M3.5 4.5V9H8M12 7.7v4.8l3.3 2", ""),
    "close": ("M6 6l12 12M18 6L6 18", ""),
    "plus": ("M12 5v14M5 12h14", ""),
    "up": ("M5.5 15L12 8.5 18.5 15", ""),
    "down": ("M5.5 9L12 15.5 18.5 9", ""),
    "trash": ("M4 6.5H20M9 6.5v-3h6v3M6 6.5l1 14H17l1-14M10.2 10.5v6M13.8 10.5v6", ""),
    "select": ("M4 7V4H7M10.5 4h3M17 4h3V7M20 10.5v3M20 17v3H17M13.5 20h-3M7 20H4V17M4 13.5v-3", ""),
    "lasso": (oval(12.5, 9.5, 8.5, 5.7) + oval(7.5, 15, 2) + "M7.7 17q.8 3-2.7 4", ""),
    "wand": (
        "M4 20L13.5 10.5M16 3v2.3M21 8H18.7M19.8 4.2L18.5 5.5M19.5 11.5l-1-1M12.5 4.5l1 1",
        diamond(15.5, 8.5, 2, 2),
    ),
    "select-same": (
        panel(14, 4, 6, 6, 1) + panel(4, 14, 6, 6, 1),
        panel(3.2, 3.2, 7.6, 7.6, 1.4) + panel(13.2, 13.2, 7.6, 7.6, 1.4),
    ),
    "stamp": ("M10 13V9.2a3.4 3.4 0 1 1 4 0V13h3.5q2 0 2 2v2H4.5V15q0-2 2-2ZM6 20.5H18", ""),
    "move": (
        "M12 3V21M3 12H21M9.3 5.7L12 3l2.7 2.7M9.3 18.3L12 21l2.7-2.7M5.7 9.3L3 12l2.7 2.7M18.3 9.3L21 12l-2.7 2.7",
        "",
    ),
    "pointer": ("M6 3.5L19 13.5 12.8 14 15.5 20 13 21 10.3 15.2 6 19Z", ""),
    "ruler": ("M2.8 16L16 2.8 21.2 8 8 21.2ZM6.2 12.6l2.3 2.3M9.4 9.4l1.6 1.6M12.6 6.2l2.3 2.3", ""),
    "road": ("M8 4L3.5 20M16 4l4.5 16M12 4.5v2M12 10.3V13M12 17v3", ""),
    "scatter": (
        "",
        dots(2.2, (6, 7), (17.5, 15), (8.5, 17.5))
        + dots(1.6, (13.5, 4.5), (12, 11), (19.5, 8))
        + dots(1.2, (4, 13), (14, 20.5)),
    ),
    "symmetry": (
        "M12 3v2.5M12 9v6M12 18.5V21M8.5 11Q7 5 3 6q-.5 5 2 6.5Q3 18 8.5 17ZM15.5 11Q17 5 21 6q.5 5-2 6.5Q21 18 15.5 17Z",
        "",
    ),
    "eye": (EYE, oval(12, 12, 3.1)),
    "eye-off": (EYE + "M4.5 3.5l15 17", ""),
    "lock": (LOCK + "M8 11V7.5a4 4 0 0 1 8 0V11", ""),
    "unlock": (LOCK + "M8 11V7a4 4 0 0 1 7.7-1.5", ""),
    "layers": (diamond(12, 8, 9, 4.6) + "M3 12.3L12 17l9-4.7M3 16.3L12 21l9-4.7", ""),
    "search": (LENS, ""),
    "dice": (panel(3.5, 3.5, 17, 17, 3.5), dots(1.5, (8, 8), (16, 8), (12, 12), (8, 16), (16, 16))),
    "flip-horizontal": ("M12 3V21M8.5 7V18H2.8ZM15.5 7V18h5.7Z", "M8.5 7V18H2.8Z"),
    "flip-vertical": ("M3 12H21M7 8.5H18V2.8ZM7 15.5H18v5.7Z", "M7 8.5H18V2.8Z"),
    "fields": ("M6 21V3.5", "M6 4h13l-3.2 4.2L19 12.5H6Z"),
    "catalog": ("M12 6.5Q8 3.8 3 5v13.5q5-1.2 9 1.5q4-2.7 9-1.5V5q-5-1.2-9 1.5V20", ""),
    "inspector": ("M4 6.5h16M4 12h16M4 17.5h16", dots(2.4, (9, 6.5), (15.5, 12), (7.5, 17.5))),
    "totals": ("M18 7.5v-3H6l6.5 7.5L6 19.5h12v-3", ""),
    "balance": ("M12 4v16M8 20h8M5.5 7h13M2.5 14l3-7 3 7M15.5 14l3-7 3 7", "M2 14h7q-.6 3-3.5 3T2 14ZM15 14h7q-.6 3-3.5 3T15 14Z"),
    "rotate-left": ("M4 9A8.5 8.5 0 1 1 4 15M3.5 4.5V9H8", diamond(12, 12, 3.2, 3.2)),
    "server": (oval(12, 12, 9) + oval(12, 12, 4, 9) + "M3 12h18", ""),
    "rotate": ("M20 9A8.5 8.5 0 1 0 20 15M20.5 4.5V9H16", diamond(12, 12, 3.2, 3.2)),
    "things": (oval(7.8, 16.2, 4.5) + "M11 13L20 4M18.5 5.5l2.7 2.7M15.3 8.7l2.2 2.2", ""),
    "barriers": (panel(3, 4.5, 18, 15, 1) + "M3 9.5H21M3 14.5H21M12 4.5v5M8 9.5v5M16 9.5v5M12 14.5v5", ""),
    "link": (
        "M11 7l2.3-2.3a4.2 4.2 0 0 1 6 6L17 13M13 17l-2.3 2.3a4.2 4.2 0 0 1-6-6L7 11M9 15l6-6",
        "",
    ),
    "rooms": (
        panel(3, 3.5, 7, 6.5, 1) + panel(15, 3.5, 6, 6.5, 1) + panel(12, 14.5, 9, 6, 1) + "M10 6.7h5M6.5 10v7.5H12",
        "",
    ),
    "maps": ("M3 6.5L9 4l6 2.5L21 4V17.5L15 20 9 17.5 3 20ZM9 4V17.5M15 6.5V20", ""),
    "walk": (
        "M12.5 8.5L11 14l3.5 3 .8 4.3M11 14l-1.3 4L7 21M6.8 13l1.4-3.2 4.3-1.3 2 3.3 3.3 1.2",
        oval(13.5, 4.3, 2.2),
    ),
    "door": ("M6 20.5V4.5q0-1 1-1H17q1 0 1 1v16M3 20.5H21", oval(14.5, 12.5, 1.3)),
    "duplicate": (panel(8.5, 8.5, 12, 12) + "M5.5 15.5q-2 0-2-2v-8q0-2 2-2h8q2 0 2 2", ""),
    "tiles": (FRAME + "M12 3.5v17M3.5 12h17", "M5 3.5h7V12H3.5V5ZM12 12h8.5v7L19 20.5H12Z"),
    "shapes": ("M7 14.5H4.5q-1 0-1-1v-9q0-1 1-1h9q1 0 1 1V7" + oval(15, 15, 5.7), ""),
    "folder": ("M3 6.5Q3 5 4.5 5H9l2.2 2.7h8.3Q21 7.7 21 9.2v8.3Q21 19 19.5 19H4.5Q3 19 3 17.5Z", ""),
    "point": (
        "M12 21.5C8 16.5 5.5 13.2 5.5 9.5a6.5 6.5 0 0 1 13 0c0 3.7-2.5 7-6.5 12Z",
        "M9.6 9.5a2.4 2.4 0 1 0 4.8 0a2.4 2.4 0 1 0-4.8 0Z",
    ),
    "polygon": (
        "M5 8L14 4l6 8-5 8-10-2Z",
        "M3 6h4v4H3ZM12 2h4v4h-4ZM18 10h4v4h-4ZM13 18h4v4h-4ZM3 16h4v4H3Z",
    ),
    "polyline": (
        "M4 19L9 7l6 9 5-11",
        "M2 17h4v4H2ZM7 5h4v4H7ZM13 14h4v4h-4ZM18 3h4v4h-4Z",
    ),
    "text": (
        "M5 7.5V4.5h14v3M12 4.5v15M9 19.5h6",
        "",
    ),
    "template": (
        "M12 3l8 4.5v9L12 21l-8-4.5v-9ZM4 7.5l8 4.5 8-4.5M12 12v9",
        "",
    ),
    "classes": (
        "M3.5 4.5v7l9 9 8-8-9-9h-7Z",
        "M6.5 8a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0Z",
    ),
    "play": (
        "M7 4.5l12 7.5-12 7.5Z",
        "",
    ),
    "blocked": (
        "M3.5 12a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0ZM6 6l12 12",
        "",
    ),
    "target": (
        "M5.5 12a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0ZM12 2.5V8M12 16v5.5M2.5 12H8M16 12h5.5",
        "",
    ),
    "reflow": (
        "M4 6h16M4 12h13a3 3 0 0 1 0 6h-5M14.5 15.5L12 18l2.5 2.5M4 18h4",
        "",
    ),
    "edit": (
        "M4 20l1-4.5L16.5 4 20 7.5 8.5 19ZM14 6.5l3.5 3.5",
        "",
    ),
}


def icon(name):
    stroked, filled = ICONS[name]
    pen = Pen()
    pen.stroke(stroked, "#fff", 1.7)
    pen.fill(filled, "#fff")
    return pen.document(0, 0, 24, 24)


def application_icon():
    scene = Scene(DIAMOND, "app")
    slab = Frame(scene.pen, DIAMOND.ground, (0, 0))
    for pen, _ in box(slab.at(0, 0, -15), 62, 62, 15, "#b5804f", top="#8dba5a"):
        pen.fill("M-31-15H31v4" + "q-3.1 3.6-6.2 0" * 10 + "Z", "#689c47")
        pen.stroke("M-22-4h4M-6-5.5h3M9-3h5M22-6h2", "#7d573c", 1.6)
    lawn = slab.floor()
    lawn.fill("M31 31V8Q21 9 19 18T8 31Z", "#5db5cb", edge="#eedba8", width=1.5)
    lawn.stroke("M-4 27Q-2 14 8 9", "#e3cc96", 6)
    tower = scene.frame(-2, -2)
    round_tower(tower, 13, 33, flagged=True)
    near_side(tower, 14).fill(arch(-1, -0.3, 8, 12), BARK)
    scene.plant(conifer, 19, -21, 0.9)
    scene.plant(broadleaf, -21, 18, 0.85, LIME)
    pen = Pen(scene.pen.gradients)
    pen.moved(128, 160, 1.8).shapes.append(scene.painted())
    return pen.document(0, 0, 256, 256).replace(OWNER, "#d9533f")
