"""What stands on the edge between two cells: walls, doors and one-way sills.

Each is modelled along x about the middle of its edge and then turned by `yaw`. Walls and
doors end in a post on the cell's corner, which every neighbour draws in the same place.
"""

from contextlib import contextmanager

from palette import BARK, GOLD, INK, IRON, MASONRY, SHADE, tone
from parts import spaced
from scene import CELL, SQUARE
from solids import inked_box
from svg import oval, polygon, polyline, rectangle, trace
from units import Figure

THICKNESS = 8
# From the middle of an edge to the near side of a post.
CLEAR = (CELL - THICKNESS) / 2
DOORWAY = 36
JAMB = 6
COPING = tone(MASONRY, 0.25)
AMBER = "#ffb21f"


def height_in(view):
    return 16 if view is SQUARE else 22


def masonry(frame, length, height):
    rows = round(height / 5.4)
    course = height / rows
    for pen, span in inked_box(frame, length, THICKNESS, height, MASONRY, COPING):
        joints = [trace("M", -span / 2, -course * row, "h", span) for row in range(1, rows)]
        if span > 2 * THICKNESS:
            for row in range(rows):
                places = spaced(span, 14) if row % 2 else spaced(span - 14, 14)
                joints += [trace("M", x, -course * row, "v", -course) for x in places]
        pen.stroke("".join(joints), SHADE, 0.7, 0.3)
    if length > 2 * THICKNESS:
        joints = (trace("M", x, -THICKNESS / 2, "v", THICKNESS) for x in spaced(length - 14, 14))
        frame.floor(height).stroke("".join(joints), SHADE, 0.7, 0.22)


def far_post(scene, frame, height):
    """On a diamond, only the half of the cap that no other wall from this corner can hide.

    Two walls that leave a corner towards the viewer are equally deep, so either may be
    painted last; a whole post would then cover the start of the other.
    """
    post = frame.at(-CELL / 2, 0)
    if scene.view is SQUARE:
        masonry(post, THICKNESS, height)
        return
    half, side = THICKNESS / 2, -1 if frame.yaw else 1
    cap = [post.point(x, y * side, height) for x, y in ((-half, -half), (half, -half), (half, half))]
    frame.pen.fill(polygon(cap), tone(COPING, 0.17))
    frame.pen.stroke(polyline(cap), INK, 1.1)
    frame.pen.stroke(polyline(cap[::2]), INK, 0.7, 0.6)


@contextmanager
def between_posts(scene, yaw):
    """Yields the frame and height for whatever fills the edge, between painting its two posts."""
    frame, height = scene.frame(0, 0, yaw, aligned=True), height_in(scene.view)
    scene.floor.moved(2.5, 2.5, turn=yaw).fill(rectangle(-CELL / 2, -4.5, CELL, 9), SHADE, 0.2)
    far_post(scene, frame, height)
    yield frame, height
    masonry(frame.at(CELL / 2, 0), THICKNESS, height)


def wall(scene, yaw):
    with between_posts(scene, yaw) as (frame, height):
        masonry(frame, 2 * CLEAR, height)


def leaf(scene, frame, height, timber):
    """Paints a door's leaf; returns a pen on its face, from the middle of its foot, and its height there."""
    if scene.view is SQUARE and frame.yaw:
        # Edge-on it would be a mere line, so it is laid over to show its face, with a pale rim for timber floors.
        tall = 19
        pen = frame.plane((0, -tall / 2, height - 2), (1, 0, 0), (0, -1, 0))
        shape = rectangle(-DOORWAY / 2, -tall, DOORWAY, tall)
        pen.stroke(shape, COPING, 4.4)
        pen.fill(shape, timber, edge=INK, width=1.4)
    else:
        tall = height + 2
        walls = inked_box(frame, DOORWAY, 4, tall, tone(timber, 0.08))
        pen, _ = max(walls, key=lambda wall: wall[1])
    planks = (trace("M", x, 0, "V", -tall) for x in spaced(DOORWAY - 6, 6))
    pen.stroke("".join(planks), tone(timber, -0.5), 0.8)
    return pen, tall


def doorway(scene, yaw, timber, fit_out):
    stub = CLEAR - DOORWAY / 2 - JAMB
    with between_posts(scene, yaw) as (frame, height):
        masonry(frame.at(stub / 2 - CLEAR, 0), stub, height)
        inked_box(frame.at(-(DOORWAY + JAMB) / 2, 0), JAMB, 12, height + 4, BARK, tone(timber, 0.1))
        fit_out(*leaf(scene, frame, height, timber))
        inked_box(frame.at((DOORWAY + JAMB) / 2, 0), JAMB, 12, height + 4, BARK, tone(timber, 0.1))
        masonry(frame.at(CLEAR - stub / 2, 0), stub, height)
    return frame, height


def straps(tall, start, length):
    return "".join(trace("M", start, -tall * share, "h", length) for share in (0.22, 0.78))


def hinges_and_ring(pen, tall):
    pen.stroke(straps(tall, -17, 11), INK, 1.8)
    for colour, width in ((INK, 2.6), (GOLD[2], 1.1)):
        pen.stroke(oval(5, -tall / 2, 2.4), colour, width)


def iron_bands(pen, tall):
    for colour, width in ((INK, 4), (IRON[1], 2.6)):
        pen.stroke(straps(tall, -16, 32), colour, width)
    pen.stroke("".join(straps(tall, x, 0.1) for x in spaced(DOORWAY, 6)), IRON[2], 1.2)


def padlock(pen):
    figure = Figure(pen)
    figure.rod("M-3.2-2v-3a3.2 3.4 0 0 1 6.4 0v3", GOLD[2], 1.6)
    figure.part(rectangle(-5.6, -2.6, 11.2, 9), "#ffcf33")
    figure.shine(rectangle(-5, -2, 2, 7.8))
    figure.pen.fill(oval(0, 0.9, 1.5) + "M-.6 1L-1 4.6H1L.6 1Z", INK)


def door(scene, yaw):
    doorway(scene, yaw, "#cf7433", hinges_and_ring)


def locked_door(scene, yaw):
    frame, height = doorway(scene, yaw, "#653c2c", iron_bands)
    if scene.view is SQUARE:
        padlock(frame.sprite(0, 0, height - 2) if yaw else frame.sprite(0, 2, height / 2))
    else:
        padlock(frame.sprite(-2, -2 if yaw else 2, height / 2 + 1))


def one_way(scene, yaw):
    """Unturned, it lets one pass towards -y."""
    frame = scene.frame(0, 0, yaw, aligned=True)
    # Stops short of the corners, or it would be painted over the foot of a neighbour's post.
    inked_box(frame, 2 * CLEAR, THICKNESS, 2.5, tone(MASONRY, -0.1))
    arrow = polygon([(0, -21), (15, -4), (6, -4), (6, 17), (-6, 17), (-6, -4), (-15, -4)])
    frame.floor(0.5).fill(arrow, INK, edge=INK, width=1.8)
    floor = frame.floor(2.5)
    floor.fill(arrow, AMBER, edge=INK, width=1.6)
    floor.stroke("M-8.6-7L0-16.6 8.6-7", GOLD[2], 1.6)
