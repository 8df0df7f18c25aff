"""Trees and smaller plants, each drawn facing the viewer with its foot at the origin."""

import math

from palette import BARK, FROST, OAK, PALM, PINE, WILLOW, tone
from svg import oval, trace


def cloud(random, x, y, rx, ry, lobes):
    """A scalloped outline: a mass of leaves."""
    start = random.uniform(0, math.tau)
    angles = [start + math.tau * (lobe + random.uniform(-0.18, 0.18)) / lobes for lobe in range(lobes)]
    points = [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]
    parts = ["M", points[-1]]
    for previous, point in zip(points[-1:] + points, points):
        radius = math.dist(previous, point) * 0.58
        parts += ["A", radius, radius, "0 0 1", point]
    return trace(*parts, "Z")


def crown(pen, random, y, rx, ry, leaves):
    shade, body, light = leaves
    pen.fill(cloud(random, 0, y, rx, ry, 8), shade, edge=tone(shade, -0.35), width=0.8)
    pen.fill(cloud(random, -rx * 0.14, y - ry * 0.2, rx * 0.78, ry * 0.73, 7), body)
    dapple = oval(rx * 0.3, y - ry * 0.3, rx * 0.13, ry * 0.1) + oval(-rx * 0.5, y + ry * 0.2, rx * 0.12, ry * 0.09)
    pen.fill(cloud(random, -rx * 0.3, y - ry * 0.45, rx * 0.42, ry * 0.34, 5) + dapple, light)


def broadleaf(pen, random, leaves=OAK):
    pen.shadow(12)
    pen.fill("M-3 1Q-1.3-3-1.7-11h3.4Q1.3-3 3 1Z", BARK, edge=tone(BARK, -0.4), width=0.7)
    crown(pen, random, -18, random.uniform(12, 14), random.uniform(10.5, 12.5), leaves)


def canopy(pen, random, leaves):
    """A rainforest tree: flat tiers of leaves on a forked trunk."""
    side = random.choice((-1, 1))
    pen.shadow(14)
    pen.stroke("M0 0V-8L-5-15M0-8l5-8", BARK, 2.6)
    crown(pen.moved(side * 4, 0), random, -15, 13, 7, leaves)
    crown(pen.moved(side * -3, 0), random, -22, 12, 7, leaves)


def willow(pen, random):
    broadleaf(pen, random, WILLOW)
    for colour, offsets in ((WILLOW[0], (-9, 4, 11)), (WILLOW[1], (-12, -6, 7.5))):
        strands = (trace("M", x, "-15q", x * 0.15, 4, x * 0.08, random.uniform(8, 12)) for x in offsets)
        pen.stroke("".join(strands), colour, 2.2)


def bush(pen, random, leaves=OAK):
    pen.shadow(7)
    crown(pen, random, -4, 6.5, 4.5, leaves)


def conifer(pen, random, leaves=PINE, frosted=False):
    shade, body, light = leaves
    height = random.uniform(0.95, 1.12)
    pen.shadow(10)
    pen.fill("M-1.6 1v-7h3.2v7Z", tone(BARK, -0.15))
    for half, foot, top in ((11.5, -6, -25), (9, -14, -31), (6.2, -22.5, -37)):
        foot, top = foot * height, top * height
        waist = foot * 0.62 + top * 0.38
        left = ("M", 0, top, "Q", -half * 0.45, waist, -half, foot, "Q", -half * 0.7, foot + 2, -half * 0.42, foot + 1)
        right = ("Q", half * 0.6, foot + 2.4, half, foot, "Q", half * 0.45, waist, 0, top, "Z")
        hem = ("Q", -half * 0.1, foot + 3.6, half * 0.22, foot + 1.4)
        pen.fill(trace(*left, *hem, *right), shade, edge=tone(shade, -0.35), width=0.8)
        pen.fill(trace(*left, *hem, "Z"), FROST[1] if frosted else body)
        pen.fill(trace(*left, "Z"), FROST[2] if frosted else light)


def leaf(x, y, angle, length, girth, droop):
    """An arching blade from (x, y), as its whole outline and its upper half."""
    dx, dy = length * math.cos(math.radians(angle)), -length * math.sin(math.radians(angle))
    tip, bend = (x + dx, y + dy + droop), (x + dx * 0.55, y + dy * 0.55 - droop * 0.55)
    side = math.copysign(girth / length, dx)
    upper, lower = (bend[0] + dy * side, bend[1] - dx * side), (bend[0] - dy * side, bend[1] + dx * side)
    return tuple(trace("M", x, y, "Q", upper, tip, "Q", back, x, y) for back in (lower, bend))


def fan(pen, random, x, y, angles, length, girth, droop, leaves):
    shade, body, light = leaves
    blades = [leaf(x, y, angle + random.uniform(-8, 8), length, girth, droop) for angle in angles]
    pen.fill("".join(whole for whole, _ in blades), body, edge=tone(shade, -0.25), width=0.7)
    pen.fill("".join(upper for _, upper in blades), light)


def palm(pen, random, leaves=PALM):
    lean, top = random.uniform(-7, 7), -random.uniform(24, 30)
    pen.shadow(9)
    trunk = trace("M-2 1Q-2", top * 0.55, lean - 1, top, "h2Q1", top * 0.55, "2 1Z")
    pen.fill(trunk, "#b58c58", edge=tone(BARK, -0.2), width=0.7)
    fan(pen, random, lean, top, (62, 118, 22, 158), 15, 4.6, 5, leaves)
    fan(pen, random, lean, top, (-12, 192, -58, 236), 13, 4.4, 4.5, leaves)


def fern(pen, random, leaves=PALM):
    pen.shadow(8)
    fan(pen, random, 0, 0, (88, 52, 126, 20, 160), 13, 4.6, 2.5, leaves)


def tuft(pen, random, shade, light):
    for colour, tips in ((shade, (-4.5, 0.5, 4.5)), (light, (-2, 2.4))):
        blades = (
            trace(
                "M",
                tip * 0.3 - 0.9,
                0,
                "Q",
                tip * 0.3 - 0.6,
                -3,
                tip,
                abs(tip) * 0.5 - random.uniform(6, 8),
                "Q",
                tip * 0.5,
                -3,
                tip * 0.3 + 0.9,
                0,
            )
            for tip in tips
        )
        pen.fill("".join(blades), colour)


def flowers(pen, random, petal):
    heads = [
        (x + random.uniform(-1.5, 1.5), y + random.uniform(-1, 1)) for x, y in ((-5, -3), (0, -6), (5, -3), (0, 0))
    ]
    pen.stroke("".join(trace("M", head, "v3.4") for head in heads), OAK[1], 0.8)
    pen.fill("".join(oval(*head, 1.7, 1.4) for head in heads), petal)
    pen.stroke("".join(trace("M", head, "h.1") for head in heads), "#e9a93a", 1.1)


def reeds(pen, random):
    tuft(pen.moved(0, 0, 1.3), random, "#47653f", "#a3b562")
    tips = [(x, -random.uniform(10, 15)) for x in (-3.5, 0.3, 3.8)]
    pen.stroke("".join(trace("M", x * 0.4, 0, "L", x, y) for x, y in tips), "#8fa558", 0.8)
    pen.stroke("".join(trace("M", x, y, "l", x * 0.1, -3) for x, y in tips), "#6b4430", 1.9)


def dead_tree(pen, random):
    pen.shadow(8)
    pen = pen.group(f"scale({random.choice((-1, 1))} 1)")
    boughs = "M0-11Q-7-13-9-21M-7-16l-5-1M1-16Q7-18 8-26M6-20l5-1M0-18Q-2-23-1-29"
    pen.stroke(boughs, "#463c3a", 2.4)
    pen.fill("M-4.5 1Q-1-4-1.5-19h3Q2-4 4.5 1Z", "#7d6c5a", edge="#463c3a", width=0.8)
    pen.stroke(boughs, "#7d6c5a", 1.1)
    pen.stroke("M-9-16v6M-7-15v3M8-20v7M10-20v4", "#a9ba7c", 1.2)


def cactus(pen, random):
    pen.shadow(6)
    limbs = trace("M0-1V-19M0", -random.uniform(6, 8), "h-3q-3 0-3-3v-4M0", -random.uniform(9, 11), "h3q3 0 3-3v-3")
    pen.stroke(limbs, "#3a6546", 4.8)
    pen.stroke(limbs, "#5d9757", 3.4)
    pen.moved(-0.7, -0.4).stroke(limbs, "#8fbf6c", 1.1)
