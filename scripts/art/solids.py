"""Boxes, roofs and round shapes, lit from the upper left."""

import math

from palette import INK, OWNER, SHADE, tone
from svg import between, oval, polygon, polyline, trace

# Towards the sun: to the right, towards the viewer, up.
LIGHT = (-0.66, 0.3, 0.69)
# Offsets at which a shape is repeated; copies share one path, which keeps battlements small.
ONCE = ((0, 0, 0),)


def edge_of(colour):
    return "#42323e" if colour == OWNER else tone(colour, -0.58)


def edges(points):
    return zip(points, points[1:] + points[:1])


def brightness(frame, points):
    """How much to lighten or darken a flat face, from the way it is turned."""
    x, y, z = (-sum((a[i] - b[i]) * (a[j] + b[j]) for a, b in edges(points)) for i, j in ((1, 2), (2, 0), (0, 1)))
    normal = (*frame.camera.facing(x, y, frame.yaw), z)
    facing = sum(n * l for n, l in zip(normal, LIGHT)) / math.hypot(*normal)
    return (facing - 0.52) * (0.55 if facing > 0.52 else 0.44)


def face(frame, points, colour, lift=0, copies=ONCE):
    """Paints a face listed anticlockwise as seen from outside; false if it is turned away."""
    flat = [frame.point(*point) for point in points]
    if sum(a[0] * b[1] - a[1] * b[0] for a, b in edges(flat)) > -0.5:
        return False
    data = "".join(polygon([frame.at(*offset).point(*point) for point in points]) for offset in copies)
    frame.pen.lit(data, colour, brightness(frame, points) + lift, edge_of(colour), 0.6)
    return True


def corners(width, depth, z):
    return [(x * width / 2, y * depth / 2, z) for x, y in ((-1, 1), (1, 1), (1, -1), (-1, -1))]


def box(frame, width, depth, height, colour, taper=1, top=None, copies=ONCE):
    """Returns (pen, length) for each visible wall; the pen's origin is the middle of its foot."""
    lower, upper = corners(width, depth, 0), corners(width * taper, depth * taper, height)
    walls = []
    for (a, b), (d, c) in zip(edges(lower), edges(upper)):
        if face(frame, [a, b, c, d], colour, 0, copies):
            length, foot, head = math.dist(a, b), between(a, b, 0.5), between(c, d, 0.5)
            across = tuple((q - p) / length for p, q in zip(a, b))
            down = tuple((p - q) / height for p, q in zip(foot, head))
            walls.append((frame.plane(foot, across, down), length))
    face(frame, upper, top or colour, 0.08, copies)
    return walls


def hull(points):
    """The convex outline of points on the screen."""

    def chain(ordered):
        kept = []
        for x, y in ordered:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 1e-6:
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    ordered = sorted((round(x, 2), round(y, 2)) for x, y in points)
    return chain(ordered) + chain(ordered[::-1])


def inked_box(frame, width, depth, height, colour, top=None):
    """A box with a dark line around it, for things that must stand out from the floor."""
    walls = box(frame, width, depth, height, colour, top=top)
    points = [frame.point(*corner) for z in (0, height) for corner in corners(width, depth, z)]
    frame.pen.stroke(polygon(hull(points)), INK, 1.1)
    return walls


def courses(frame, eave, ridge, rows):
    """Lines of tiles between the two ends of an eave and the two ends of a ridge."""
    lines = (
        polyline([frame.point(*between(low, high, row / rows)) for low, high in zip(eave, ridge)])
        for row in range(1, rows)
    )
    frame.pen.stroke("".join(lines), SHADE, 0.6, 0.2)


def gable_roof(frame, width, depth, height, colour, wall, lift=0):
    """A pitched roof whose ridge runs along x, with the gable walls under it."""
    for end in (frame, frame.at(0, 0, yaw=180)):
        face(end, [(width / 2, depth / 2, 0), (width / 2, -depth / 2, 0), (width / 2, 0, height)], wall)
    x, y, sag = width / 2 + 1.4, depth / 2 + 1.5, -height * 2 / depth
    eave, ridge = [(-x, y, sag), (x, y, sag)], [(-x, 0, height + 0.6), (x, 0, height + 0.6)]
    for side in sorted((frame, frame.at(0, 0, yaw=180)), key=lambda side: side.point(0, 1)[1]):
        if face(side, eave + ridge[::-1], colour, lift):
            courses(side, eave, ridge, 4)
    frame.pen.stroke(polyline([frame.point(*end) for end in ridge]), "#fff", 0.9, 0.4)


def pyramid(frame, width, depth, height, colour):
    apex = (0, 0, height)
    for a, b in edges(corners(width, depth, 0)):
        if face(frame, [a, b, apex], colour):
            courses(frame, (a, b), (apex, apex), 4)


def band(frame, lower, upper, height, start=-1, end=1):
    """Part of a round wall's near side, from `start` to `end` of its width (-1 to 1)."""
    camera = frame.camera

    def rim(radius, z, side):
        x, y = frame.point(0, 0, z)
        reach = radius * camera.scale
        return x + side * reach, y + math.sqrt(1 - side * side) * reach * camera.squash

    def arc(radius, sweep):
        return "A", radius * camera.scale, radius * camera.scale * camera.squash, f"0 0 {sweep}"

    parts = ["M", rim(lower, 0, start), *arc(lower, 0), rim(lower, 0, end), "L", rim(upper, height, end)]
    if upper:
        parts += [*arc(upper, 1), rim(upper, height, start)]
    return trace(*parts, "Z")


def disc(frame, radius, colour, light=0.15):
    reach = radius * frame.camera.scale
    frame.pen.lit(oval(*frame.origin, reach, reach * frame.camera.squash), colour, light, edge_of(colour), 0.6)


def drum(frame, lower, upper, height, colour):
    """A cylinder, or a cone when the `upper` radius is zero."""
    frame.pen.lit(band(frame, lower, upper, height), colour, -0.06, edge_of(colour))
    frame.pen.fill(band(frame, lower, upper, height, -0.85, -0.3), "#fff", 0.2 if colour == OWNER else 0.32)
    frame.pen.fill(band(frame, lower, upper, height, 0.32, 1), SHADE, 0.3)
    if upper:
        disc(frame.at(0, 0, height), upper, colour)


def near_side(frame, radius):
    """A pen at the foot of a round wall, on the side nearest the viewer."""
    camera = frame.camera
    return frame.pen.moved(frame.origin[0], frame.origin[1] + radius * camera.scale * camera.squash, camera.rise)


def ground_shadow(frame, radius):
    reach = radius * frame.camera.scale
    x, y = frame.origin
    frame.pen.haze(x + reach * 0.3, y + reach * 0.08, reach * 1.3, reach * 1.2 * frame.camera.squash, SHADE, 0.36)
