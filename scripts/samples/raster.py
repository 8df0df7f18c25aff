"""Whole-Earth arrays of one value per cell: shapes given in degrees, blurs and noise."""

from itertools import pairwise

import numpy as np
from PIL import Image

WIDTH, HEIGHT = 800, 400
CELLS_PER_DEGREE = WIDTH / 360
LON, LAT = np.meshgrid(
    (np.arange(WIDTH) + 0.5) / CELLS_PER_DEGREE - 180,
    90 - (np.arange(HEIGHT) + 0.5) / CELLS_PER_DEGREE,
)


def position(lat, lon):
    """In cells, with the fraction kept."""
    return (lon + 180) * CELLS_PER_DEGREE, (90 - lat) * CELLS_PER_DEGREE


def points(path):
    return list(zip(path[::2], path[1::2]))


def resize(values):
    image = Image.fromarray(values.astype(np.float32))
    return np.asarray(image.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC), dtype=float)


def blur(values, sigma):
    """Gaussian, and continuous across the date line."""
    reach = int(3 * sigma) + 1
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    weights /= weights.sum()
    across = sum(w * np.roll(values, i - reach, axis=1) for i, w in enumerate(weights))
    padded = np.pad(across, ((reach, reach), (0, 0)), mode="edge")
    return sum(w * padded[i : i + HEIGHT] for i, w in enumerate(weights))


def neighbours(values):
    """The four edge neighbours of every cell."""
    padded = np.pad(values, ((1, 1), (0, 0)), mode="edge")
    return [padded[:-2], padded[2:], np.roll(values, 1, axis=1), np.roll(values, -1, axis=1)]


def grow(mask):
    return np.any([mask, *neighbours(mask)], axis=0)


def noise(seed, size):
    """Patches about `size` cells in radius with ragged edges; the standard deviation is 1."""
    white = np.random.RandomState(seed).standard_normal((2, HEIGHT, WIDTH))
    broad, fine = blur(white[0], size), blur(white[1], max(0.9, size / 3))
    mixed = broad / broad.std() + 0.6 * fine / fine.std()
    return mixed / mixed.std()


def oval(lat, lon, half_height, half_width):
    """0 at the centre and 1 on the rim."""
    return np.hypot((LAT - lat) / half_height, ((LON - lon + 180) % 360 - 180) / half_width)


def distance_to(path, wander=0):
    """In degrees. `wander` displaces each cell first: latitude + 1j * longitude."""
    here = LAT + 1j * LON + wander
    nearest = np.inf
    for a, b in pairwise(complex(*point) for point in points(path)):
        along = np.clip(((here - a) / (b - a)).real, 0, 1)
        nearest = np.minimum(nearest, np.abs(here - a - (b - a) * along))
    return nearest
