"""A small writer of compact SVG."""

import re

from palette import OWNER, SHADE, SUN, tone


def number(value, places=1):
    text = f"{value:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else re.sub(r"^(-?)0\.", r"\1.", text)


def trace(*parts):
    """Path data from command letters, numbers and (x, y) points."""
    words = []
    for part in parts:
        if isinstance(part, str):
            words.append(part)
        else:
            words.extend(map(number, part if isinstance(part, tuple) else (part,)))
    text = re.sub(r" ?([A-Za-z]) ?", r"\1", " ".join(words)).replace(" -", "-")
    return re.sub(r"(?<=\.\d) (?=\.)", "", text)


def polyline(points):
    # Steps are shorter to write than places; rounding first keeps them from drifting.
    places = [(round(x, 1), round(y, 1)) for x, y in points]
    return trace("M", places[0], "l", *((b[0] - a[0], b[1] - a[1]) for a, b in zip(places, places[1:])))


def polygon(points):
    return polyline(points) + "Z"


def rectangle(x, y, width, height):
    return trace("M", x, y, "h", width, "v", height, "h", -width, "Z")


def oval(x, y, rx, ry=None):
    arc = ("a", rx, ry or rx, "0 1 0")
    return trace("M", x - rx, y, *arc, 2 * rx, 0, *arc, -2 * rx, 0, "Z")


def between(start, end, share):
    return tuple(a + (b - a) * share for a, b in zip(start, end))


def rounded(points):
    """A closed curve that cuts every corner of the polygon."""
    parts = ["M", between(points[-1], points[0], 0.5)]
    for point, following in zip(points, points[1:] + points[:1]):
        parts += ["Q", point, between(point, following, 0.5)]
    return trace(*parts, "Z")


class Pen:
    """Collects shapes in painting order; pens of one picture share its gradients."""

    def __init__(self, gradients=None, transform=None):
        self.gradients = {} if gradients is None else gradients
        self.transform = transform
        self.shapes = []

    def __str__(self):
        body = "".join(map(str, self.shapes))
        return f'<g transform="{self.transform}">{body}</g>' if self.transform and body else body

    def group(self, transform=None):
        """A pen whose shapes are painted at this point in the order, whenever they are added."""
        child = Pen(self.gradients, transform)
        self.shapes.append(child)
        return child

    def moved(self, x, y, scale=1, turn=0):
        transform = f"translate({trace(x, y)})"
        if scale != 1:
            transform += f"scale({number(scale, 2)})"
        if turn:
            transform += f"rotate({number(turn)})"
        return self.group(transform)

    def fill(self, data, colour, opacity=1, edge=None, width=1):
        extra = f' fill-opacity="{number(opacity, 2)}"' if opacity < 1 else ""
        if edge:
            extra += f' stroke="{edge}"' + (f' stroke-width="{number(width)}"' if width != 1 else "")
        if data:
            self.shapes.append(f'<path d="{data}" fill="{colour}"{extra}/>')

    def stroke(self, data, colour, width=1, opacity=1):
        extra = f' stroke-width="{number(width)}"' if width != 1 else ""
        if opacity < 1:
            extra += f' stroke-opacity="{number(opacity, 2)}"'
        if data:
            self.shapes.append(f'<path d="{data}" stroke="{colour}"{extra}/>')

    def lit(self, data, colour, light, edge=None, width=0.7):
        """Fills with a toned colour. The owner's is unknown here, so it is veiled instead."""
        if colour == OWNER:
            self.fill(data, OWNER)
            # White is used sparingly: it turns a red roof pink long before it looks sunlit.
            veil, strength = ("#fff", 0.4) if light > 0 else ("#000", 0.9)
            self.fill(data, veil, abs(light) * strength, edge, width)
        else:
            self.fill(data, tone(colour, light), 1, edge, width)

    def gradient(self, kind, geometry, *stops):
        """A paint from (offset, colour, opacity) stops, laid over each shape's own bounds."""
        body = "".join(
            f'<stop offset="{number(offset, 2)}" stop-color="{colour}"'
            + (f' stop-opacity="{number(opacity, 2)}"/>' if opacity < 1 else "/>")
            for offset, colour, opacity in stops
        )
        key = (kind, geometry, body)
        return f"url(#g{self.gradients.setdefault(key, len(self.gradients))})"

    def downward(self, *stops):
        return self.gradient("linear", ' x2="0" y2="1"', *stops)

    def haze(self, x, y, rx, ry, colour, opacity):
        """A spot with no edge: the stand-in for blur, which is too slow to render."""
        paint = self.gradient("radial", "", (0.4, colour, opacity), (1, colour, 0))
        self.shapes.append(
            f'<ellipse cx="{number(x)}" cy="{number(y)}" rx="{number(rx)}" ry="{number(ry)}" fill="{paint}"/>'
        )

    def shadow(self, radius):
        """The contact shadow of something standing at the origin."""
        self.haze(radius * 0.3, radius * 0.05, radius * 1.25, radius * 0.55, SHADE, 0.34)

    def glint(self, x, y, size):
        tips = ((x + size, y), (x, y + size), (x - size, y), (x, y - size))
        self.fill(trace("M", tips[-1], *(part for tip in tips for part in ("Q", x, y, tip))), SUN)

    def document(self, left, top, width, height):
        body = str(self)
        definitions = "".join(
            f'<{kind}Gradient id="g{index}"{geometry}>{stops}</{kind}Gradient>'
            for (kind, geometry, stops), index in self.gradients.items()
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}"'
            f' width="{width}" height="{height}" fill="none" stroke-linejoin="round" stroke-linecap="round">'
            + (f"<defs>{definitions}</defs>" if definitions else "")
            + f"{body}</svg>\n"
        )

    def centred(self, half_width, half_height):
        return self.document(-half_width, -half_height, 2 * half_width, 2 * half_height)
