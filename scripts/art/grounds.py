"""The flat tiles under everything, any of which fits beside any other."""

import random

from palette import GROUND, WHITE, mix
from scene import CELL
from svg import Pen, rectangle, trace


def speck(x, y, size):
    return trace("M", x, y, "h", size * 0.15)


def fleck(x, y, size):
    return trace("M", x - size / 2, y, "h", size)


def blade(x, y, size):
    # Leans so that it stands nearly upright once skewed onto a diamond.
    return trace("M", x, y, "l", -size * 0.3, -size * 0.6)


def ripple(x, y, size):
    return trace("M", x - size, y + size * 0.2, "q", size * 0.5, size * 0.25, size, -size * 0.2, "t", size, -size * 0.2)


# For each terrain: its lighter and darker tint, then its mark with count, size and line width.
STYLES = {
    "deep-water": ("#3f85b2", "#296394", ripple, 5, 5, 1),
    "shallow-water": ("#74c4cf", "#479bb9", ripple, 6, 5, 1),
    "beach": ("#fbefc9", "#dcc38c", speck, 30, 2, 1.2),
    "desert": ("#f4d698", "#d5a666", ripple, 8, 6, 1),
    "plains": ("#dcd383", "#a8ae5a", blade, 26, 4, 1),
    "swamp": ("#93a566", "#58795e", fleck, 16, 3, 1.8),
    "grass": ("#a9cd6b", "#74a850", blade, 26, 3.4, 1),
    "tundra": ("#c4c8b2", "#909d84", speck, 26, 5, 1.8),
    "jungle": ("#5da459", "#33764b", blade, 18, 4, 1.8),
    "forest": ("#7dae56", "#4f8647", blade, 20, 3.4, 1.2),
    "hills": ("#b5c86e", "#87a755", blade, 22, 3.2, 1),
    "mountains": ("#b0ac95", "#838875", speck, 26, 5, 1.7),
    "snow": (WHITE, "#d8e3ef", ripple, 5, 5, 1.2),
}


def scatter(seed, variant, count, reach):
    """Places for features that extend `reach` from their middle.

    Those that cross a border are the same in every variant and wrap around; the rest
    differ. Density is thus even right across the seams, which hides the grid.
    """
    shared, own = random.Random(seed), random.Random(f"{seed}/{variant}")
    inside = round(count * (1 - 2 * reach / CELL) ** 2)
    places = [(own.uniform(reach, CELL - reach), own.uniform(reach, CELL - reach)) for _ in range(inside)]
    for index in range(count - inside):
        along, off = shared.uniform(0, CELL), shared.uniform(-reach, reach)
        x, y = (along, off) if index % 2 else (off, along)
        places += [
            (x + right, y + down)
            for right in (-CELL, 0, CELL)
            for down in (-CELL, 0, CELL)
            if -reach < x + right < CELL + reach and -reach < y + down < CELL + reach
        ]
    return places


def ground(name, variant):
    base = GROUND[name]
    light, dark, mark, count, size, width = STYLES[name]
    pen = Pen()
    # Oversized, so that no border pixel is left half covered at any scale.
    pen.fill(rectangle(-2, -2, CELL + 4, CELL + 4), base)
    for tint in (dark, light):
        places = scatter(f"{name}/{tint}/marks", variant, count * 2 // 3 + 1, size + width)
        pen.stroke("".join(mark(x, y, size) for x, y in places), mix(base, tint, 0.9), width)
    return pen.document(0, 0, CELL, CELL)
