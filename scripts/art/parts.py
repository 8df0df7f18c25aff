"""The houses, towers, walls and yards that structures are put together from."""

import math

from palette import (
    BARK,
    DIRT,
    GLASS,
    GOLD,
    INK,
    MASONRY,
    OWNER,
    PLASTER,
    POND,
    SAPWOOD,
    SHADE,
    SOIL,
    TIMBER,
    WHEAT,
    tone,
)
from solids import box, corners, disc, drum, edges, gable_roof, ground_shadow, near_side, pyramid
from svg import between, oval, polyline, rectangle, rounded, trace


def arch(x, foot, width, height):
    radius = width / 2
    return trace("M", x - radius, foot, "v", radius - height, "a", radius, radius, "0 0 1", width, 0, "V", foot, "Z")


def spaced(length, gap):
    """Evenly spaced offsets along a wall, from its middle."""
    count = max(1, round(length / gap))
    return [length * ((index + 0.5) / count - 0.5) for index in range(count)]


def stonework(pen, length, height):
    """A few joints, which suggest masonry better than every brick would."""
    joints = (
        trace("M", x - 2.2 + (row % 2) * 2.4, -y, "h2.4")
        for row, y in enumerate(range(3, int(height) - 1, 4))
        for x in spaced(length, 9)
    )
    pen.stroke("".join(joints), SHADE, 1.2, 0.13)


def yard(scene, reach, colour=DIRT, x=0, y=0):
    """A patch of trodden ground with an irregular, softened edge."""
    ring = ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))
    shape = rounded(
        [
            tuple(mid + side * reach * scene.random.uniform(0.88, 1) for mid, side in zip((x, y), place))
            for place in ring
        ]
    )
    scene.floor.stroke(shape, colour, 4, 0.4)
    scene.floor.fill(shape, colour)
    for light in (-0.12, 0.3):
        grit = (trace("M", x + dx, y + dy, "h1.4") for dx, dy in scene.spots(int(reach / 2.5), reach * 0.78))
        scene.floor.stroke("".join(grit), tone(colour, light), 1.5)


def field(scene, x, y, width, depth, crop=WHEAT):
    scene.floor.fill(rectangle(x - width / 2, y - depth / 2, width, depth), SOIL, edge=tone(SOIL, -0.1), width=2)
    rows = "".join(trace("M", x - width / 2 + 2.5, y + offset, "h", width - 5) for offset in spaced(depth, 6))
    scene.floor.stroke(rows, tone(crop, -0.2), 4.4)
    scene.floor.moved(-0.6, -1.1).stroke(rows, crop, 3.4)
    ears = (
        trace("M", x + along, y + offset - 1, "l-.5-1")
        for offset in spaced(depth, 6)
        for along in spaced(width - 4, 4.5)
    )
    scene.floor.stroke("".join(ears), tone(crop, 0.5), 1.2)


def flag(frame, z, size=1):
    pen = frame.sprite(z=z, scale=size)
    pen.stroke("M0 0V-13", INK, 0.9)
    pen.fill("M.4-12.6q3-1.4 5.5 0t6 0l-2.4 3 2.4 3q-3.5 1.4-6 0t-5.5 0Z", OWNER, edge=INK, width=0.6)
    pen.fill("M5.9-12.6q2.5 1.4 6 0l-2.4 3 2.4 3q-3.5 1.4-6 0Z", "#000", 0.18)
    pen.fill(oval(0, -13.6, 1), GOLD[1])


def banner(pen, x, top, width, height):
    cloth = trace(
        "M", x - width / 2, top, "h", width, "v", height, "l", -width / 2, width * 0.45, -width / 2, -width * 0.45, "Z"
    )
    pen.fill(cloth, OWNER, edge=INK, width=0.5)
    pen.fill(oval(x, top + height * 0.5, width * 0.2), GOLD[2])


def house(frame, width, depth, height, roof=OWNER, wall=PLASTER, lift=0):
    ground_shadow(frame, (width + depth) * 0.32)
    for index, (pen, length) in enumerate(box(frame, width, depth, height, wall)):
        bays = spaced(length, 6.5)
        posts = "".join(trace("M", (a + b) / 2, 0, "V", -height) for a, b in zip(bays, bays[1:]))
        storey = trace("M", -length / 2, "-8h", length) if height > 12 else ""
        pen.stroke(posts + storey, BARK, 0.8, 0.75)
        door = bays[len(bays) // 2] if index == 0 else None
        windows = [(x, y) for x in bays for y in range(-6, 1 - int(height), -7) if (x, y) != (door, -6)]
        pen.fill("".join(rectangle(x - 1.2, y, 2.4, 2.9) for x, y in windows), GLASS)
        if door is not None:
            pen.fill(arch(door, 0, 3.6, 6.2), tone(BARK, -0.1))
        pen.fill(rectangle(-length / 2, -height, length, 2.2), SHADE, 0.16)
    pitch = depth * 0.62
    gable_roof(frame.at(0, 0, height), width, depth, pitch, roof, wall, lift)
    box(frame.at(-width * 0.24, 0, height + pitch - 1), 2.6, 2.6, 4.4, MASONRY, top=GLASS)


def merlons(frame, start, end, thickness):
    """Battlements along one edge of a roof."""
    length = math.dist(start, end)
    places = [between(start, end, 0.5 + offset / length) for offset in spaced(length, 6.5)]
    box(frame, thickness, thickness, 2.6, MASONRY, copies=places)


def round_tower(frame, radius, height, flagged=False):
    ground_shadow(frame, radius * 1.15)
    drum(frame, radius * 1.08, radius, height, MASONRY)
    front = near_side(frame, radius)
    stonework(front, radius * 1.4, height - 6)
    front.fill(arch(-1, 11 - height, 2.4, 5), GLASS)
    drum(frame.at(0, 0, height - 3), radius + 1.2, radius + 1.2, 3.5, MASONRY)
    spire = 7 + radius * 1.1
    drum(frame.at(0, 0, height + 1), radius + 2, 0, spire, OWNER)
    if flagged:
        flag(frame, height + spire, 0.85)


def keep(frame, width, depth, height):
    """A battlemented block. Returns its walls, for doors and banners."""
    ground_shadow(frame, (width + depth) * 0.33)
    walls = box(frame, width, depth, height, MASONRY, top=tone(MASONRY, -0.2))
    for pen, length in walls:
        stonework(pen, length, height - 3)
        pen.fill("".join(arch(x, 11 - height, 2.6, 5.5) for x in spaced(length, 9)), GLASS)
        pen.stroke(trace("M", -length / 2, 3 - height, "h", length), SHADE, 1, 0.22)
    sides = edges(corners(width - 3, depth - 3, height))
    for start, end in sorted(sides, key=lambda side: frame.point(*between(*side, 0.5))[1]):
        merlons(frame, start, end, 3)
    return walls


def steeple(frame, width, height, spire):
    for pen, length in box(frame, width, width, height, MASONRY):
        stonework(pen, length, height - 10)
        pen.fill(arch(0, 10 - height, width * 0.32, 7), GLASS)
    pyramid(frame.at(0, 0, height), width + 3, width + 3, spire, OWNER)
    flag(frame, height + spire - 1)


def church(frame, length, depth, height):
    ground_shadow(frame, length * 0.55)
    tower = depth * 0.68
    steeple(frame.at(-length / 2 - tower / 2 + 1, 0), tower, height * 2.4, height * 1.4)
    for pen, span in box(frame, length, depth, height, MASONRY):
        panes = "".join(arch(x, -3, 3, height - 7) for x in spaced(span, 7))
        pen.fill(panes, "#5d7fb0", edge=GLASS, width=0.6)
    gable_roof(frame.at(0, 0, height), length, depth, depth * 0.7, OWNER, MASONRY)
    gable = frame.plane((length / 2, 0, height), (0, -1, 0), (0, 0, -1))
    gable.fill(oval(0, -depth * 0.2, depth * 0.13), GOLD[1], edge=GLASS, width=0.6)


def curtain_wall(scene, start, end, height, gap):
    """A wall between two towers, stopping `gap` short of the middle of each."""
    length = math.dist(start, end) - 2 * gap
    yaw = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    frame = scene.frame(*between(start, end, 0.5), yaw, aligned=True, rim=True)
    scene.floor.moved(3, 2.5).stroke(polyline([start, end]), SHADE, 10, 0.16)
    for pen, span in box(frame, length, 7.5, height, MASONRY, top=tone(MASONRY, -0.2)):
        stonework(pen, span, height)
    merlons(frame, (-length / 2, 2.3, height), (length / 2, 2.3, height), 2.8)
    return frame


def fortify(scene, ring, height, radius):
    """Walls and towers on a ring whose first side is the front, which gets the gate."""
    front, *_ = [curtain_wall(scene, start, end, height, radius * 0.7) for start, end in edges(ring)]
    for place in ring:
        round_tower(scene.frame(*place, rim=True), radius, height + 9)
    gate, _ = max(keep(front.at(0, 1), 25, 12, height + 9), key=lambda wall: wall[1])
    gate.fill(arch(0, 0, 10, 12.5), INK, edge=tone(MASONRY, 0.4), width=1.3)
    gate.stroke("M-2.5-11v6M0-12v7M2.5-11v6M-4.4-7.5h8.8", TIMBER, 0.7)
    for x in (-8.6, 8.6):
        banner(gate, x, -height - 5, 4.2, 10)


def fountain(frame, radius):
    drum(frame, radius, radius, 2.5, MASONRY)
    disc(frame.at(0, 0, 2.5), radius - 1.4, POND)
    frame.sprite(z=2.5).stroke("M0 0V-7M0-6q-3-3-4 3M0-6q3-3 4 3", "#f2fcff", 1)


def stall(frame):
    ground_shadow(frame, 6)
    box(frame, 8, 6, 3, TIMBER, top=WHEAT)
    gable_roof(frame.at(0, 0, 6), 8, 6, 2.5, OWNER, PLASTER, 0.2)


def fence(scene, start, end):
    frame = scene.frame(*between(start, end, 0.5), aligned=True)
    half = between((0, 0), (end[0] - start[0], end[1] - start[1]), 0.5)
    length = math.dist(start, end)
    posts = [between((0, 0), half, 2 * offset / length) for offset in spaced(length + 6, 7)]
    lines = "".join(polyline([frame.point(*post), frame.point(*post, 5)]) for post in posts)
    lines += polyline([frame.point(*posts[0], 3.4), frame.point(*posts[-1], 3.4)])
    frame.pen.stroke(lines, BARK, 1.9)
    frame.pen.stroke(lines, SAPWOOD, 0.8)


def log_pile(pen, _random, rows=3):
    pen.moved(2, -2).shadow(5 * rows + 3)
    ends = [
        ((index + row / 2 - (rows - 1) / 2) * 6.4 - 5, index * 1.2 - row * 4.8 - 2)
        for row in range(rows)
        for index in range(rows - row)
    ]
    for x, y in ends:
        log = trace("M", x, y, "l13-6.5")
        pen.stroke(log, INK, 7.4)
        pen.stroke(log, "#8f5c38", 5.6)
        pen.stroke(trace("M", x, y - 1.6, "l12.6-6.3"), "#bd8550", 1.7)
    pen.fill("".join(oval(*end, 3) for end in ends), SAPWOOD, edge="#5d3c2c", width=0.8)
    pen.stroke("".join(oval(*end, 1.3) for end in ends), "#c9985c", 0.7)


def haystack(pen, _random):
    pen.shadow(9)
    pen.stroke("M0-11v-5", BARK, 1.2)
    pen.fill("M-7.5 0Q-8.5-9 0-13Q8.5-9 7.5 0Q0 4-7.5 0Z", "#f9d96c", edge="#7a5022", width=0.9)
    pen.fill("M2 1.5Q4.5-7 .4-12.3Q7.8-8.6 7-.3Z", "#d9a23a")
    pen.stroke("M-5.8-6.4l1.8 1.6 1.6-1.4L-.5-4.4l1.7-1.7L3-4.7l2.6-1.8M-4.4-2.4v2M-1-1.6v2", "#b57f2c", 0.7)
