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
    add_relief(terrain)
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
    terrain[(dryness > 9) & (latitude < 49)] = DESERT
    wooded = dryness + 3.5 * noise(3, 1.6) < np.interp(latitude, [50, 60], [-15, -7])
    terrain[wooded] = FOREST
    terrain[wooded & (latitude < 23)] = JUNGLE

    tibet = oval(33.3, 89, 4.6, 12.5) + 0.08 * noise(4, 2) < 1
    cold = (latitude > 54) & (yellowness + 2 * noise(5, 2) < 24) | (latitude > 63) | tibet
    terrain[cold & ~wooded] = TUNDRA
    terrain[tibet & (noise(6, 2) > 0.7)] = SNOW
    ice = (latitude > 59) & (blue - red > 0) & (blue > 215)
    terrain[ice | (latitude > 76) | (LAT < -60)] = SNOW
    return terrain


def add_relief(terrain):
    def nearness(features):
        return np.min([distance_to(path) / width for width, path in features.values()], axis=0)

    ranges, uplands = nearness(geography.RANGES), nearness(geography.UPLANDS)
    ragged = noise(10, 1.5)
    # The art for hills is green, which would be wrong on ice and in the middle of a desert.
    green = ~np.isin(terrain, (SNOW, DESERT, TUNDRA))
    terrain[(ranges + 0.5 * noise(11, 2) < 2) & green] = HILLS
    terrain[(ranges + 0.5 * noise(11, 2) < 1.6) & (terrain == DESERT)] = PLAINS
    terrain[(uplands + 0.35 * ragged < 1.1) & (terrain != SNOW)] = HILLS
    terrain[ranges + 0.25 * ragged < 1] = MOUNTAINS
    glaciers = (
        (oval(33, 83, 9, 17) < 1) | (oval(61.5, -143, 3, 10) < 1) | (oval(-49, -73, 3, 2) < 1)
    )
    terrain[glaciers & (ranges + 0.3 * noise(12, 1.5) < 0.25)] = SNOW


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
    return (blur(reached & (offshore > 0.02), 1) > 0.5) | (blur(grow(land), 0.8) > 0.25)


def add_inland_water(terrain, land):
    for width, path in geography.LAKES.values():
        terrain[distance_to(path) < width + 0.08] = SHALLOW
    channels = trace(geography.STRAITS) | trace(geography.RIVERS)
    banks = blur(trace(geography.RIVERS), 1) > 0.16
    terrain[banks & (terrain == DESERT)] = GRASS
    terrain[channels & land] = SHALLOW


def trace(paths):
    """Lines one cell wide whose cells share edges."""
    mask = np.zeros(LAT.shape, bool)
    for path in paths.values():
        cells = [tuple(map(int, position(*point))) for point in points(path)]
        for (x, y), (end_x, end_y) in pairwise(cells):
            for dx, dy in [(0, 0), *edge_walk(end_x - x, end_y - y)]:
                mask[y + dy, x + dx] = True
    return mask
