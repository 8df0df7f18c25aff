"""Reads coasts and land cover from the picture, then adds the relief and waters that it lacks."""

from itertools import pairwise

import numpy as np
from PIL import Image

import earth_geography as geography
from painter import edge_walk
from raster import LAT, blur, distance_to, grow, neighbours, noise, oval, points, position, resize
from terrains import (
    BEACH,
    DEEP,
    DESERT,
    FOREST,
    GRASS,
    HILLS,
    JUNGLE,
    MOUNTAINS,
    PLAINS,
    SHALLOW,
    SNOW,
    SWAMP,
    TUNDRA,
)


def terrain_from(picture):
    """An array of terrain names."""
    pixels = np.asarray(Image.open(picture).convert("RGB"))
    red, green, blue = (resize(pixels[..., channel]) for channel in range(3))
    # Ice is bluer than soil, so half way from it to the sea's colour is bluer too.
    land = blue - red < np.where(abs(LAT) > 60, 48, 40)
    inland = ~grow(blue - red > 22)
    for island in geography.ISLANDS:
        land |= oval(*island) < 1

    terrain = cover(*(spread(channel, inland) for channel in (red, green, blue)))
    add_relief(terrain, ruggedness(green, inland))
    for swamp in geography.SWAMPS:
        terrain[oval(*swamp) + 0.25 * noise(20, 1.5) < 1] = SWAMP
    terrain = despeckle(terrain)

    warm_shore = land & grow(~land) & (abs(LAT) < 38) & np.isin(terrain, (GRASS, PLAINS, JUNGLE))
    terrain[warm_shore & (noise(21, 3) > 0.6) & grow(inland)] = BEACH
    terrain[~land] = DEEP
    terrain[~land & shelf(land, green, blue)] = SHALLOW
    add_inland_water(terrain, land)
    return terrain


def spread(channel, inland):
    """Coastal pixels are mixed with the sea's blue, so they borrow the colour of land nearby."""
    weight, total = 1e-9, 1e-9 * channel[inland & (abs(LAT) < 30)].mean()
    for sigma, share in (0.7, 1), (2, 1e-2), (8, 1e-4):
        weight = weight + share * blur(inland, sigma)
        total = total + share * blur(channel * inland, sigma)
    return total / weight


def cover(red, green, blue):
    yellowness = green - blue
    # About -30 in rainforest, -10 on farmland, 5 on steppe and over 10 in desert.
    dryness = red - green - 0.6 * (yellowness - 30) + 2.2 * noise(1, 2.5)
    for *shape, shift in geography.CLIMATE:
        dryness += shift * np.exp(-(oval(*shape) ** 3))
    latitude = abs(LAT) + 1.5 * noise(2, 4)

    terrain = np.full(LAT.shape, GRASS, dtype=object)
    terrain[dryness > -4] = PLAINS
    terrain[(dryness + 1.5 * noise(7, 1.5) > 10) & (latitude < 49)] = DESERT
    wooded = dryness + 3.5 * noise(3, 1.6) < np.interp(
        latitude, [53, 61, 66, 71], [-15, -6, -3, -14]
    )
    # Glades and bogs keep the great forests from being one unbroken carpet.
    glade = noise(9, 1.3) > 1.65
    terrain[wooded & ~glade] = FOREST
    terrain[wooded & glade & (latitude > 58)] = SWAMP
    terrain[(terrain == FOREST) & (latitude < 23)] = JUNGLE

    tibet = oval(33.3, 89, 4.6, 12.5) + 0.08 * noise(4, 2) < 1
    cold = (latitude > 54) & (yellowness + 2 * noise(5, 2) < 24) | (latitude > 63) | tibet
    terrain[cold & ~wooded] = TUNDRA
    terrain[(LAT > 65) & (terrain == TUNDRA) & (latitude + 2 * noise(8, 2) > 75.5)] = SNOW
    terrain[tibet & (noise(6, 1.5) > 1.2)] = SNOW
    ice = (latitude > 59) & (blue - red > 0) & (blue > 215)
    terrain[ice | (latitude > 76) | (LAT < -60)] = SNOW
    return terrain


def add_relief(terrain, rugged):
    wander = 0.3 * (noise(13, 2) + 1j * noise(14, 2))

    def nearness(features):
        return np.min(
            [distance_to(path, wander) / width for width, path in features.values()], axis=0
        )

    # Ranges swell where the picture's shading is rough, and break up where it is smooth.
    girth = np.clip(0.6 + 0.4 * rugged + 0.22 * noise(10, 1.5), 0.3, 1.9)
    ranges, uplands = nearness(geography.RANGES), nearness(geography.UPLANDS)
    icy = terrain == SNOW
    foothills = ranges / girth + 0.6 * noise(11, 1.5)
    terrain[(foothills < 2.6) & (terrain == DESERT)] = PLAINS
    # The art for hills is green, which would be wrong on ice and in the middle of a desert.
    green = ~np.isin(terrain, (SNOW, DESERT, TUNDRA))
    terrain[((foothills < 1.8) | (rugged + 0.3 * noise(15, 1.2) > 1.7)) & green] = HILLS
    terrain[(uplands + 0.4 * noise(16, 1.2) < 1.1) & ~icy] = HILLS
    outliers = (ranges < 5) & (rugged > 1.1) & (noise(17, 1) > 1.2)
    buried = icy & (noise(18, 1.6) < -0.1)
    terrain[((ranges < girth) | outliers) & ~buried] = MOUNTAINS
    # Snow is drawn flat, so more than a few patches would look like holes in the range.
    for glacier in geography.GLACIERS:
        terrain[(oval(*glacier) < 1) & (ranges < 0.6) & (noise(12, 0.8) > 0.9)] = SNOW


def ruggedness(brightness, inland):
    """How much the picture's hill shading varies nearby: about 1 in an ordinary range."""
    detail = abs(brightness - blur(brightness * inland, 1) / (blur(inland, 1) + 1e-9)) * inland
    rough = blur(detail, 1.3) / (blur(inland, 1.3) + 0.05)
    return rough / np.percentile(rough[inland & (abs(LAT) < 60)], 88)


def despeckle(terrain):
    """A cell unlike all four of its neighbours takes the commonest terrain among them."""
    around = neighbours(terrain)
    alone = np.all([near != terrain for near in around], axis=0)
    votes = [sum(near == other for other in around) for near in around]
    return np.where(alone, np.choose(np.argmax(votes, axis=0), around), terrain)


def shelf(land, green, blue):
    """The picture's sea is palest over the continental shelves."""
    pale = blur(((blue > 213) & (green > 178)) | land, 1.2) > 0.6
    reached = land
    for _ in range(14):
        reached = grow(reached) & pale
    offshore = blur(land, 4) + 0.01 * noise(30, 3)
    shallow = (blur(reached & (offshore > 0.02), 1) > 0.5) | (blur(grow(land), 0.8) > 0.25)
    # Fills deep holes of a few cells, which would look like stains.
    return shallow | (blur(shallow, 1.5) > 0.66)


def add_inland_water(terrain, land):
    for width, path in geography.LAKES.values():
        terrain[distance_to(path) < width + 0.08] = SHALLOW
    rivers = trace(map(meander, geography.RIVERS.values()))
    channels = rivers | trace(map(points, geography.STRAITS.values()))
    banks = blur(rivers, 1) > 0.16
    terrain[banks & (terrain == DESERT)] = GRASS
    terrain[channels & land] = SHALLOW


def meander(path):
    """Bends every long reach to the left and right in turn, so that a river is not a canal."""
    course = [complex(*point) for point in points(path)]
    bent, side = [course[0]], 0.35j
    for start, end in pairwise(course):
        length = abs(end - start)
        pieces = max(1, round(length / 1.7))
        for piece in range(1, pieces):
            side = -side
            bent.append(start + (end - start) * (piece / pieces + side / length))
        bent.append(end)
    return [(point.real, point.imag) for point in bent]


def trace(paths):
    """Lines one cell wide whose cells share edges."""
    mask = np.zeros(LAT.shape, bool)
    for path in paths:
        cells = [tuple(map(int, position(*point))) for point in path]
        for (x, y), (end_x, end_y) in pairwise(cells):
            for dx, dy in [(0, 0), *edge_walk(end_x - x, end_y - y)]:
                mask[y + dy, x + dx] = True
    return mask
