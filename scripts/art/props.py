"""What stands on each terrain. Every function fills one variant of one cell."""

import math

from palette import (
    AMBER,
    EMERALD,
    FROST,
    GRANITE,
    HEATHER,
    LIME,
    OAK,
    OLIVE,
    PALM,
    PINE,
    SANDSTONE,
    SPRUCE,
    WHITE,
)
from plants import broadleaf, bush, cactus, canopy, conifer, dead_tree, fern, flowers, palm, reeds, tuft, willow
from relief import dune, mound, peak, rock
from scene import DIAMOND
from svg import oval, rounded, trace

# Open terrains have as many empty variants again as they have drawn ones.
OPEN_DRAWN = 5
DENSE_VARIANTS = 6


def crest(pen, random, colour, opacity):
    pen.fill("M-14 1Q-8-2-1-.6T14-1Q8 2.6 0 1T-14 1Z", colour, opacity)
    pen.stroke(trace("M", random.uniform(-9, 0), "5q3-1.2 6-.4t5-.2"), colour, 1, opacity * 0.6)


def rings(pen, _random):
    pen.stroke("M-4-1a4.5 1.8 0 1 0 8 0M-9-1.6a10 3.8 0 0 0 6 5.2M3 3.6a10 3.8 0 0 0 6-5.2", WHITE, 0.9, 0.35)


def sparkle(pen, _random):
    pen.stroke("M-7 2h6M2 3.5h5", WHITE, 1, 0.35)
    pen.glint(1, -1, 2.8)


def shell(pen, _random):
    pen.fill("M0 1L-3.6-2Q0-7 3.6-2Z", "#fff1e4", edge="#c79c80", width=0.7)
    pen.stroke("M0 0v-3.6M0 0l-1.8-2.8M0 0l1.8-2.8", "#e5b09c", 0.5)


def starfish(pen, _random):
    pen.stroke("M0 0v-3M0 0l3.6-1M0 0l2.4 2.4M0 0l-2.2 2.5M0 0l-3.6-.8", "#e58c68", 1.7)


def driftwood(pen, _random):
    pen.shadow(7)
    pen.stroke("M-9 1Q0-1 9-3M2-1.5l3-4.5", "#917658", 3)
    pen.stroke("M-9 .6Q0-1.4 9-3.4M2-2l3-4.3", "#cdb592", 1.6)


def puddle(random, rx, ry):
    angles = [math.tau * step / 8 for step in range(8)]
    reaches = [random.uniform(0.62, 1.25) for _ in angles]
    return rounded(
        [(rx * reach * math.cos(angle), ry * reach * math.sin(angle)) for angle, reach in zip(angles, reaches)]
    )


def snow_patch(pen, random):
    pen.haze(0, 0, 19, 7, FROST[1], 0.8)
    dune(pen, random, 13, DRIFT)


def pool(pen, random):
    shape = puddle(random, 18, 10)
    pen.moved(0, -1).fill(shape, "#46644e", edge="#637f55", width=2.5)
    pen.fill(shape, pen.downward((0, "#4c827c", 1), (1, "#79ad9a", 1)))
    pen.stroke("M-9-2h7M-4 1h4", "#b4d6c4", 0.8, 0.6)
    pen.fill(oval(random.uniform(3, 8), 1, 2.8, 1.6) + oval(random.uniform(-6, 0), 4.5, 2, 1.2), "#9cc068")


GREEN_TUFT = (tuft, 0.9, "#629a48", "#b6d777")
DRY_TUFT = (tuft, 1.05, "#a09845", "#eee09a")
PALE_TUFT = (tuft, 0.8, "#84896a", "#d3cfa6")
DUNE = ("#d09f62", "#e6bf7c", "#f9e0a6")
DRIFT = ("#c3d3e8", "#ecf2f6", WHITE)
LICHEN = (GRANITE[0], GRANITE[1], "#c9c88e")

# For each drawn variant, a group of (what, scale, details...).
OPEN = {
    "deep-water": [
        [(crest, scale, "#a9d6ea", opacity)]
        for scale, opacity in ((1, 0.4), (0.7, 0.3), (0.85, 0.22), (0.6, 0.25), (1.1, 0.18))
    ],
    "shallow-water": [
        [(crest, 0.8, WHITE, 0.45)],
        [(rings, 0.9)],
        [(sparkle, 0.9)],
        [(crest, 0.6, WHITE, 0.35)],
        [(crest, 1, WHITE, 0.25)],
    ],
    "beach": [
        [(shell, 0.9), (rock, 0.28)],
        [(driftwood, 0.9)],
        [(rock, 0.5), (rock, 0.3), (rock, 0.22)],
        [(starfish, 0.9)],
        [(tuft, 0.9, "#a9ac68", "#ccd08a"), (tuft, 0.7, "#a9ac68", "#ccd08a")],
    ],
    "desert": [
        [(dune, 1, 30, DUNE)],
        [(cactus, 0.95), (rock, 0.35, SANDSTONE)],
        [(dune, 1, 24, DUNE), (dune, 1, 17, DUNE)],
        [(rock, 0.85, SANDSTONE), (rock, 0.45, SANDSTONE)],
        [(dune, 1, 25, DUNE)],
    ],
    "plains": [
        [DRY_TUFT] * 3,
        [DRY_TUFT] * 2,
        [(bush, 0.95, OLIVE), DRY_TUFT],
        [DRY_TUFT, (flowers, 0.75, "#e2724f")],
        [(rock, 0.4), DRY_TUFT],
    ],
    "grass": [
        [GREEN_TUFT] * 3,
        [(flowers, 0.85, "#fffbea"), GREEN_TUFT],
        [(bush, 0.9, LIME), GREEN_TUFT],
        [(flowers, 0.8, "#f6c0c8"), (flowers, 0.65, "#ffe27a")],
        [GREEN_TUFT] * 2,
    ],
    "tundra": [
        [(rock, 0.9, LICHEN), (rock, 0.45, LICHEN)],
        [(bush, 0.75, HEATHER), (bush, 0.5, HEATHER), PALE_TUFT],
        [(snow_patch, 1.3), (snow_patch, 0.55)],
        [(conifer, 0.5, SPRUCE), PALE_TUFT],
        [PALE_TUFT] * 3,
    ],
    "snow": [
        [(dune, 1, 22, DRIFT)],
        [(conifer, 0.8, SPRUCE, True), (conifer, 0.52, SPRUCE, True)],
        [(dune, 1, 17, DRIFT), (dune, 1, 12, DRIFT)],
        [(rock, 0.7, (GRANITE[0], GRANITE[1], FROST[2]))],
        [(dune, 1, 15, DRIFT)],
    ],
}


def open_ground(scene, name, variant):
    if variant >= OPEN_DRAWN:
        return
    # Each variant sits on a different side of the cell, so that no rows line up.
    angle = math.tau * (variant * 0.4 + scene.random.uniform(0, 0.15))
    group = OPEN[name][variant]
    away = 8 if group[0][0] is dune else 13
    x, y = away * math.cos(angle), away * math.sin(angle)
    for index, (draw, scale, *details) in enumerate(group):
        turn, reach = angle + 1.2 + index * 1.3, 15 if index else 0
        scene.plant(draw, x + reach * math.cos(turn), y + reach * math.sin(turn), scale, *details)


POOLS = ((0.7,), (1.25, 0.55), (0.8, 0.6), (1.1,), (0.6, 0.9), (0.5,))
SWAMP_TREES = {0: willow, 4: dead_tree}


def swamp(scene, variant):
    spots = scene.spots(6, 23)
    for (x, y), scale in zip(spots, POOLS[variant]):
        # The larger the pool, the nearer the middle it must lie to stay in its cell.
        place = scene.view.ground.project(x * (1.4 - scale * 0.8), y * (1.4 - scale * 0.6))
        pool(scene.pen.moved(*place, scale * scene.view.sprite_scale), scene.random)
    for x, y in spots[2:]:
        scene.plant(reeds, x, y, scene.random.uniform(0.75, 1.05))
    if variant in SWAMP_TREES:
        scene.plant(SWAMP_TREES[variant], *spots[1])


def thicket(scene):
    """Seven jittered places, staggered so that neighbouring cells close ranks."""
    places = ((-19, -20), (14, -22), (-2, -3), (-22, 6), (22, 0), (-8, 23), (18, 22))
    return [(x + scene.random.uniform(-5, 5), y + scene.random.uniform(-4, 4)) for x, y in places]


def forest(scene, variant):
    kinds = [(conifer, PINE), (broadleaf, OAK), (conifer, PINE), (broadleaf, OAK), (conifer, PINE)]
    kinds += [(broadleaf, LIME), (broadleaf, AMBER) if variant == 3 else (conifer, SPRUCE)]
    scene.random.shuffle(kinds)
    for (x, y), (tree, leaves) in zip(thicket(scene), kinds):
        scene.plant(tree, x, y, scene.random.uniform(0.85, 1.15), leaves)


def jungle(scene, variant):
    kinds = [(palm, PALM), (canopy, EMERALD), (palm, PALM), (fern, LIME), (canopy, EMERALD), (fern, PALM)]
    kinds.append((palm, LIME) if variant % 2 else (canopy, OAK))
    scene.random.shuffle(kinds)
    for (x, y), (plant, leaves) in zip(thicket(scene), kinds):
        scene.plant(plant, x, y, scene.random.uniform(0.95, 1.15), leaves)
    if variant % 3 == 0:
        scene.plant(flowers, 6, 28, 0.8, "#f2766a")


def landform(scene, right, near):
    """A pen for a hill or peak, and how much to widen it to suit this view's cell."""
    if scene.view is DIAMOND:
        return scene.sprite(*scene.place(right, near)), 1.25
    return scene.sprite(right * 0.8, near + 7, 1.1), 1


# For each variant, its mounds or peaks as (right, near, half width, height).
HILLS = (
    ((-8, -10, 30, 24), (11, 12, 27, 19)),
    ((9, -11, 29, 22), (-10, 11, 28, 21)),
    ((0, 2, 38, 29),),
    ((-15, -10, 24, 19), (16, -5, 23, 21), (-2, 15, 26, 16)),
    ((4, -6, 35, 27), (-16, 15, 20, 13)),
    ((-5, -3, 34, 25), (18, 15, 20, 14)),
)
PEAKS = (
    ((-2, -2, 38, 62), (21, 13, 20, 26)),
    ((13, -8, 29, 46), (-12, 8, 30, 38)),
    ((-20, -8, 22, 36), (5, 0, 37, 70), (-18, 17, 18, 20)),
    ((-12, -9, 29, 42), (18, -2, 23, 31), (-2, 14, 25, 27)),
    ((19, -10, 22, 38), (-5, 4, 36, 54)),
    ((3, -3, 37, 45), (-20, 12, 21, 27), (19, 17, 17, 17)),
)
SNOW_LINE = 45


def hills(scene, variant):
    for right, near, half, height in HILLS[variant]:
        pen, stretch = landform(scene, right, near)
        mound(pen, scene.random, half * stretch, height, ("#6c9250", "#a5be62", "#cdd97e"))
        tuft(pen.moved(-half * 0.3, -height * 0.35, 0.6), scene.random, "#86a651", "#dbe392")
    if variant == 2:
        scene.plant(conifer, 14, 24, 0.48)
        scene.plant(conifer, 23, 20, 0.38)
    elif variant == 4:
        scene.plant(bush, 20, 20, 0.8)


def mountains(scene, variant):
    for right, near, half, height in PEAKS[variant]:
        pen, stretch = landform(scene, right, near)
        peak(pen, scene.random, half * stretch, height, height > SNOW_LINE)
    if variant in (1, 4):
        scene.plant(conifer, 21, 24, 0.42, SPRUCE)
        scene.plant(conifer if variant == 1 else rock, 12, 28, 0.36)


DENSE = {"swamp": swamp, "jungle": jungle, "forest": forest, "hills": hills, "mountains": mountains}


def variants(name):
    return DENSE_VARIANTS if name in DENSE else 2 * OPEN_DRAWN


def furnish(scene, name, variant):
    if name in DENSE:
        DENSE[name](scene, variant)
    else:
        open_ground(scene, name, variant)
