"""What marks a place from far away. One unit is one point on the screen."""

import math
from collections.abc import Iterator

INK = "#1c1922"
OWNER = "currentColor"


def path(data: str, fill: str, stroke: str = "none", width: float = 0) -> str:
    return f'<path d="{data}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>'


def disc(radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{-radius} 0{arc} {2 * radius} 0{arc} {-2 * radius} 0Z"


def star(radius: float) -> str:
    corners = ((radius * (0.45 if step % 2 else 1), math.pi * step / 5) for step in range(10))
    points = (f"{far * math.sin(turn):.2f} {-far * math.cos(turn):.2f}" for far, turn in corners)
    return "M" + "L".join(points) + "Z"


def rimmed(data: str, rim: float, fill: str = OWNER) -> str:
    """A white rim inside a dark one shows on any ground."""
    return path(data, INK, INK, 2 * rim + 1.8) + path(data, "#fff", "#fff", 2 * rim) + path(data, fill)


SYMBOLS = {
    "start": rimmed("M-.6 0V-15L10.5-11L.8-7.2V0Z", 1.1) + rimmed(disc(1.8), 1.1),
    "city": rimmed(disc(5.4), 1.3) + path(star(4.3), "#fff"),
    "town": rimmed(disc(4), 1.2) + path(disc(1.5), "#fff"),
    "landmark": rimmed("M0-4.4L3.6 0L0 4.4L-3.6 0Z", 1, "#4b4258"),
    "village": rimmed(disc(2.7), 1),
    "unit": rimmed("M-3.2-3.8H3.2V0Q3.2 3 0 4.6Q-3.2 3-3.2 0Z", 1),
    "building": rimmed("M-2-2h4v4h-4Z", 0.8),
}


def symbols() -> Iterator[tuple[str, str]]:
    """Each one's name and its SVG."""
    canvas = 'viewBox="-20 -20 40 40" width="40" height="40" stroke-linejoin="round"'
    for name, body in SYMBOLS.items():
        yield name, f'<svg xmlns="http://www.w3.org/2000/svg" {canvas}>{body}</svg>\n'
