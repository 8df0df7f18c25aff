"""Landforms and rocks, each drawn facing the viewer and centred on the origin."""

from palette import FROST, GRANITE, GROUND, SHADE, mix, tone
from svg import between, polygon, polyline, trace


def rock(pen, random, colours=GRANITE):
    shade, body, light = colours

    def near(x, y):
        return x + random.uniform(-0.9, 0.9), y + random.uniform(-0.9, 0.9)

    left, shoulder, top, back = near(-7, 0), near(-5.5, -6), near(-0.5, -9.5), near(5, -7)
    right, foot, corner = near(7.5, -0.5), near(1.5, 2.8), near(1, -4.5)
    pen.shadow(8)
    pen.fill(polygon([left, shoulder, top, back, right, foot]), shade, edge=tone(shade, -0.4), width=0.8)
    pen.fill(polygon([left, shoulder, corner, foot]), body)
    pen.fill(polygon([shoulder, top, back, corner]), light)


def mound(pen, random, half, height, colours):
    """A rounded rise whose foot melts into the ground."""
    shade, body, light = colours
    top, skirt = (random.uniform(-0.16, 0.1) * half, -height), half * 0.36
    rise = ("M", -half, 0, "C", -half * 0.68, -height * 0.3, top[0] - half * 0.48, -height, top)
    fall = ("C", top[0] + half * 0.48, -height, half * 0.68, -height * 0.3, half, 0)
    pen.haze(half * 0.3, 0, half * 0.8, skirt, SHADE, 0.13)
    whole = trace(*rise, *fall, "Q", 0, skirt * 2, -half, 0)
    pen.fill(whole, pen.downward((0, light, 1), (0.55, body, 1), (0.95, body, 0)))
    lee = trace(
        "M",
        top,
        *fall,
        "Q",
        half * 0.55,
        skirt,
        -half * 0.1,
        skirt,
        "C",
        half * 0.5,
        0,
        top[0] + half * 0.42,
        -height * 0.8,
        top,
    )
    pen.fill(lee, pen.downward((0, shade, 0.8), (0.55, shade, 0.8), (1, shade, 0)))
    pen.stroke(trace(*rise, *fall), pen.downward((0, tone(shade, -0.12), 0.85), (0.9, shade, 0)), 0.9)


def dune(pen, random, half, colours):
    shade, _, light = colours
    height = half * random.uniform(0.36, 0.46)
    top, toe = (half * 0.05, -height), (-half * 0.05, half * 0.25)
    crest = ("C", half * 0.45, -height * 0.45, -half * 0.3, -height * 0.2, toe)
    windward = trace("M", -half, 0, "Q", -half * 0.4, -height * 1.05, top, *crest, "Z")
    lee = trace("M", half, 0, "Q", half * 0.5, -height * 0.9, top, *crest, "Q", half * 0.6, half * 0.25, half, 0)
    pen.fill(windward, pen.downward((0.2, light, 1), (0.95, light, 0)))
    pen.fill(lee, pen.downward((0.2, shade, 1), (1, shade, 0)))


def peak(pen, random, half, height, snowy):
    """A faceted mountain: a ridge wanders down from the summit and parts sun from shade."""
    summit = (random.uniform(-0.12, 0.12) * half, -height)

    def descent(foot, sway):
        steps = zip((0.22, 0.41, 0.6, 0.78), sway)
        wander = [(between(summit, foot, share), push * half * random.uniform(0.5, 1.3)) for share, push in steps]
        return [summit] + [(x + push, y) for (x, y), push in wander] + [foot]

    left = descent((-half, 0), (-0.04, 0.05, -0.06, 0.04))
    right = descent((half, 0), (0.05, -0.03, 0.07, -0.03))
    ridge = descent((half * 0.08, half * 0.42), (-0.07, 0.1, -0.05, 0.13))
    left_toe, right_toe = (-half * 0.52, half * 0.27), (half * 0.6, half * 0.24)
    foot = GROUND["mountains"]

    def slope(colour, fading):
        return pen.downward((0.45, colour, 1), (0.8, mix(colour, foot, fading), 1), (1, mix(colour, foot, 0.8), 0.6))

    pen.haze(half * 0.2, half * 0.05, half * 1.05, half * 0.48, SHADE, 0.3)
    pen.fill(polygon(left + [left_toe, ridge[5], right_toe] + right[:0:-1]), slope("#d2c3a9", 0.35))
    pen.fill(polygon(ridge + [right_toe] + right[:0:-1]), slope("#73718a", 0.15))
    gullies = [
        [left[2], left_toe, between(left_toe, ridge[3], 0.45)],
        [
            ridge[1],
            ridge[2],
            ridge[3],
            ridge[4],
            ridge[5],
            between(left_toe, ridge[5], 0.45),
            between(left[3], ridge[3], 0.68),
        ],
    ]
    pen.fill("".join(map(polygon, gullies)), slope("#a69d99", 0.4))
    pen.fill(
        polygon([right[1], right[2], right[3], right[4], right[5], right_toe, between(ridge[3], right[3], 0.6)]),
        slope("#5d5c77", 0.15),
    )
    pen.fill(
        polygon(
            [
                ridge[2],
                between(ridge[4], right[4], 0.42),
                between(ridge[5], right_toe, 0.4),
                between(ridge[3], right[3], 0.22),
            ]
        ),
        slope("#88849a", 0.2),
    )
    if snowy:
        for side, colour in ((left, FROST[2]), (right, FROST[0])):
            teeth = ((0.2, -0.05), (0.4, 0.08), (0.6, -0.04), (0.8, 0.07))
            hem = [
                (between(side[2], ridge[2], share), drop * height * random.uniform(0.6, 1.3)) for share, drop in teeth
            ]
            pen.fill(polygon(side[:3] + [(x, y + drop) for (x, y), drop in hem] + ridge[2:0:-1]), colour)
    pen.stroke(polyline(left[::-1] + right[1:]), pen.downward((0.4, "#4c4a63", 0.9), (1, "#4c4a63", 0)))
