"""Draws sample_maps/art/wardens.png, the custom art of the volcanic-island sample.

Usage: python3 scripts/samples/wardens_art.py    (needs Pillow and numpy)

The sheet has 3 x 2 tiles of 128 px: lava, ash, crystals / gate, golem, beacon.
Coordinates are in tile pixels, and light comes from the upper left.
"""

import math
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

SHEET = Path(__file__).resolve().parents[2] / "sample_maps/art/wardens.png"
TILE, SCALE = 128, 4
SIZE = TILE * SCALE
Y, X = (np.mgrid[:SIZE, :SIZE] + 0.5) / SCALE

# Each ramp runs from shade to light.
STONE = [(88, 82, 110), (162, 154, 160), (234, 224, 206)]
GRANITE = [(58, 56, 82), (126, 124, 142), (208, 202, 196)]
SANDSTONE = [(78, 56, 66), (186, 150, 112), (252, 232, 184)]  # A grey golem would vanish on ash.
BASALT = [(44, 36, 52), (82, 68, 78), (140, 120, 118)]
VIOLET = [(70, 36, 142), (156, 88, 226), (240, 208, 255)]
BRONZE = [(104, 58, 44), (192, 126, 56), (252, 212, 120)]
CYAN = [(16, 92, 168), (48, 214, 240), (232, 255, 255)]
FIRE = [(222, 62, 26), (255, 156, 36), (255, 242, 160)]


def tone(ramp, light):
    """The colour at `light` (0 to 1, a number or a field) along a ramp."""
    stops = np.linspace(0, 1, len(ramp))
    return np.stack([np.interp(light, stops, channel) for channel in zip(*ramp)], -1)


def oval(x, y, rx, ry, start=0, end=360):
    return [(x + rx * math.cos(a), y - ry * math.sin(a)) for a in np.radians(np.linspace(start, end, 40))]


def mirrored(points):
    return [(TILE - x, y) for x, y in reversed(points)]


def pairs(*numbers):
    return list(zip(numbers[::2], numbers[1::2]))


class Sprite:
    def __init__(self):
        self.image = Image.new("RGBA", (SIZE, SIZE))

    def fill(self, points, colour, opacity=1.0, blur=0):
        mask = Image.new("L", (SIZE, SIZE))
        ImageDraw.Draw(mask).polygon([(x * SCALE, y * SCALE) for x, y in points], round(255 * opacity))
        layer = Image.fromarray(np.broadcast_to(colour, (SIZE, SIZE, 3)).astype(np.uint8))
        layer.putalpha(mask.filter(ImageFilter.GaussianBlur(blur * SCALE)))
        self.image.alpha_composite(layer)

    def shadow(self, *ellipse):
        self.fill(oval(*ellipse), (28, 26, 44), 0.36, blur=1.6)

    def glow(self, points, ramp, blur=2):
        self.fill(points, ramp[1], blur=blur)
        self.fill(points, tone(ramp, 0.85))

    def rock(self, outline, ramp, light=0.56, bevel=0.3):
        """A clockwise outline, bevelled so that each facet takes the light by its direction."""
        outer = np.array(outline, float)
        inner = outer + (outer.mean(0) - (1, 1) - outer) * bevel
        self.fill(outer, tone(ramp, light))
        for i in range(len(outer)):
            dx, dy = outer[i] - outer[i - 1]
            facing = (0.8 * dx - 0.6 * dy) / math.hypot(dx, dy)
            self.fill([outer[i - 1], outer[i], inner[i], inner[i - 1]], tone(ramp, light + 0.36 * facing))

    def block(self, x, y, radius, height, taper=1.0, ramp=STONE):
        """A square block seen corner-on, standing with its centre on (x, y)."""
        corners = np.array(pairs(-1, 0, 0, 0.5, 1, 0, 0, -0.5)) * radius
        low, high = corners + (x, y), corners * taper + (x, y - height)
        self.fill([low[0], low[1], high[1], high[0]], tone(ramp, 0.64))
        self.fill([low[1], low[2], high[2], high[1]], tone(ramp, 0.2))
        self.fill(high, tone(ramp, 0.9))

    def finish(self):
        return self.image.resize((TILE, TILE), Image.Resampling.BOX)


def noise(random, shortest, longest):
    """Unit-variance noise of whole waves across the tile, so that it wraps."""
    field = np.zeros_like(X)
    for _ in range(24):
        angle, waves = random.uniform(0, math.tau), TILE / random.uniform(shortest, longest)
        across, down = round(waves * math.cos(angle)), round(waves * math.sin(angle))
        field += np.sin((across * X + down * Y) * math.tau / TILE + random.uniform(0, math.tau))
    return field / field.std()


def wrapped(offset):
    return (offset + TILE / 2) % TILE - TILE / 2


def scatter(random, count):
    """Evenly spread points: clumps and gaps would give the repetition away."""
    points = np.array([(random.uniform(0, TILE), random.uniform(0, TILE))])
    while len(points) < count:
        tries = [(random.uniform(0, TILE), random.uniform(0, TILE)) for _ in range(40)]
        points = np.vstack([points, max(tries, key=lambda p: np.hypot(*wrapped(points - p).T).min())])
    return points


def mix(under, over, amount):
    return under + (over - under) * np.clip(amount, 0, 1)[..., None]


def ground(colours):
    return Image.fromarray(colours.clip(0, 255).astype(np.uint8)).reduce(SCALE).convert("RGBA")


def lava():
    random = Random(6)
    x, y = X + 0.8 * noise(random, 12, 36), Y + 0.8 * noise(random, 12, 36)
    distances = np.array([np.hypot(wrapped(x - px), wrapped(y - py)) for px, py in scatter(random, 20)])
    # A soft minimum over the neighbours rounds the plates' corners into pools.
    gaps = np.sort(distances, 0)[1:4] - distances.min(0)
    inland = -2 * np.log(np.exp(-gaps / 2).sum(0)) - 2.4 - 0.7 * noise(random, 22, 44)
    plate_light = np.array([random.uniform(0.32, 0.48) for _ in distances])[distances.argmin(0)]
    height = np.clip(inland, 0, 6) + 0.22 * noise(random, 7, 20)
    slope = np.roll(height, (-2, -2), (0, 1)) - np.roll(height, (2, 2), (0, 1))
    crust = tone([(38, 28, 36), (76, 56, 58), (124, 94, 86)], plate_light + 0.13 * slope)
    crust = mix(crust, (176, 48, 26), np.exp(-inland.clip(0) / 2.6))
    return ground(mix(crust, tone(FIRE, -inland / 4.4), 0.5 - inland * 1.5))


def ash():
    random = Random(2)
    ramp = [(92, 84, 84), (134, 125, 119), (176, 166, 155)]
    ripples = np.sin((3 * X + 6 * Y) * math.tau / TILE + 1.2 * noise(random, 30, 60))
    light = 0.5 + 0.045 * ripples * (0.7 + 0.4 * noise(random, 24, 48)).clip(0, 1)
    light += 0.014 * noise(random, 14, 36) + 0.018 * noise(random, 2.5, 6)
    for x, y in scatter(random, 40):
        radius, shade = random.uniform(0.9, 2.5), random.choice((0.28, 0.38, 0.62))
        dx, dy = wrapped(X - x) / radius, wrapped(Y - y) / radius * 1.2
        light -= 0.16 * (np.hypot(dx - 0.4, dy - 0.5) < 1)
        light = np.where(np.hypot(dx, dy) < 1, shade - 0.13 * (dx + dy), light)
    return ground(tone(ramp, light))


def crystals():
    sprite = Sprite()
    sprite.shadow(67, 111, 51, 12)
    sprite.rock(pairs(20, 108, 32, 95, 66, 89, 98, 95, 110, 109, 92, 119, 44, 120), BASALT)
    for x, y, length, radius, lean in [
        (54, 100, 76, 10, -19), (76, 100, 84, 11, 17), (64, 106, 101, 15, -1), (44, 106, 54, 10, -40),
        (85, 107, 56, 10, 40), (54, 113, 42, 9, -14), (76, 115, 34, 8, 20),
    ]:  # fmt: skip
        sine, cosine = math.sin(math.radians(lean)), math.cos(math.radians(lean))
        up, side = np.array((sine, -cosine)), np.array((cosine, sine))
        edges = [side * radius * across - up * drop for across, drop in pairs(-1, 0, -0.4, 4, 0.45, 4, 1, 0)]
        feet = [(x, y) + edge * 0.72 for edge in edges]
        shoulders = [(x, y) + edge + up * (length - 1.5 * radius) for edge in edges]
        rise = ((X - x) * up[0] + (Y - y) * up[1]) / length
        for i, (face, tip) in enumerate(pairs(0.58, 1, 0.32, 0.76, 0.0, 0.36)):
            sprite.fill([feet[i], feet[i + 1], shoulders[i + 1], shoulders[i]], tone(VIOLET, face + 0.32 * rise))
            sprite.fill([shoulders[i], shoulders[i + 1], (x, y) + up * length], tone(VIOLET, tip))
    for x, y, size in [(37, 112, 9), (64, 118, 7), (91, 114, 9)]:
        outline = np.array(pairs(-1, 0.3, -0.6, -0.6, 0.4, -0.7, 1, 0.1, 0.5, 0.7, -0.4, 0.7))
        sprite.rock(outline * size + (x, y), BASALT, bevel=0.45)
    for x, y, size in [(56, 29, 7), (96, 42, 5), (23, 74, 4)]:
        sparkle = np.array(pairs(0, -1, 0.2, -0.2, 1, 0, 0.2, 0.2, 0, 1, -0.2, 0.2, -1, 0, -0.2, -0.2))
        sprite.fill(sparkle * size + (x, y), (255, 250, 255))
    return sprite.finish()


def gate():
    sprite = Sprite()
    sprite.shadow(68, 108, 55, 15)
    for y, rx, ry in [(104, 52, 16), (99, 43, 12)]:
        sprite.fill(oval(65, y, rx, ry, 0, 180) + oval(65, y + 5, rx, ry, 180, 360), tone(STONE, 0.7 - X / 180))
        sprite.fill(oval(65, y, rx, ry), tone(STONE, 0.98 - X / 400))
    sprite.fill(oval(60, 103, 22, 5), CYAN[1], 0.7, blur=2.5)

    def ring(radius, degrees, depth=0):
        across, up = radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))
        return 60 + 0.9 * across + 11 * depth, 57 - up + 0.14 * across - 4 * depth

    joints = np.linspace(-90, 270, 13) + 15
    stones = list(zip(joints, joints[1:]))
    for a, b in stones:
        wall = [ring(47, a), ring(47, b), ring(47, b, 1), ring(47, a, 1)]
        sprite.fill(wall, tone(GRANITE, 0.42 - 0.5 * math.cos(math.radians(a + 50))))
    across = (X - 62) / 0.9
    up = 56 - Y + 0.14 * across
    distance = np.hypot(across, up) / 33
    swirl = np.sin(3 * np.arctan2(up, across) + 9 * distance)
    sprite.fill([ring(35, a) for a in range(360)], tone(CYAN, 1.08 - 0.85 * distance + 0.18 * swirl * distance**0.5))
    for a, b in stones[5:10]:
        sprite.fill([ring(32, a), ring(32, b), ring(32, b, 0.5), ring(32, a, 0.5)], (62, 124, 156))
    for i, (a, b) in enumerate(stones):
        middle = (a + b) / 2
        light = 0.6 + 0.14 * math.cos(math.radians(middle - 135)) + 0.06 * (i % 2)
        sprite.rock([ring(47, b), ring(47, a), ring(31, a), ring(31, b)], STONE, light, 0.2)
        if i % 2:
            rune = [ring(44, middle), ring(39, middle - 5), ring(34, middle), ring(39, middle + 5)]
            sprite.fill(rune, tone(CYAN, 0.36))
    for x, y in [(33, 98), (91, 103)]:
        sprite.block(x, y, 10, 13, 0.8)
    return sprite.finish()


def golem():
    sprite = Sprite()
    sprite.shadow(67, 117, 39, 7)

    def both_sides(*numbers):
        sprite.rock(pairs(*numbers), SANDSTONE, 0.6)
        sprite.rock(mirrored(pairs(*numbers)), SANDSTONE, 0.45)

    both_sides(44, 86, 62, 90, 61, 110, 41, 110)
    both_sides(40, 106, 60, 106, 62, 119, 54, 122, 37, 120)
    sprite.rock(pairs(47, 74, 81, 74, 82, 91, 64, 99, 46, 91), SANDSTONE, 0.38)
    both_sides(23, 54, 43, 56, 40, 78, 23, 76)
    sprite.rock(pairs(37, 45, 50, 33, 78, 33, 91, 45, 87, 68, 76, 83, 52, 83, 41, 68), SANDSTONE)
    both_sides(22, 73, 37, 71, 43, 84, 41, 97, 28, 101, 19, 92)
    both_sides(21, 46, 29, 33, 42, 32, 48, 44, 42, 58, 25, 60)
    sprite.fill(oval(65, 47, 15, 7), SANDSTONE[0], 0.6, blur=1.5)
    sprite.rock(pairs(50, 23, 56, 15, 73, 15, 79, 24, 78, 43, 71, 49, 57, 49, 50, 43), SANDSTONE, 0.64, 0.22)
    sprite.fill(pairs(52, 27, 64, 30, 76, 27, 75, 37, 53, 37), (44, 42, 66))
    sprite.fill(pairs(58, 41, 70, 41, 71, 43, 57, 43), SANDSTONE[0])
    eye = pairs(54.5, 30.5, 61.5, 32.5, 61, 35.5, 55, 35)
    for light in eye, mirrored(eye):
        sprite.glow(light, CYAN, 1.5)
    sprite.fill(pairs(64, 55, 73, 65, 64, 76, 55, 65), SANDSTONE[0])
    sprite.glow(pairs(64, 59, 69.5, 65, 64, 72, 58.5, 65), CYAN, 3)
    return sprite.finish()


def beacon():
    sprite = Sprite()
    sprite.shadow(68, 113, 28, 10)
    sprite.block(64, 111, 27, 6)
    sprite.block(64, 105, 19, 6)
    sprite.block(64, 99, 13, 15, 0.92)
    sprite.block(64, 84, 12.6, 3, ramp=BRONZE)
    sprite.block(64, 81, 11.6, 21, 0.86)
    sprite.block(64, 60, 14, 4)
    sprite.fill(oval(64, 43, 22, 15, 180, 360), tone(BRONZE, (82 - X) / 46))
    sprite.fill(oval(64, 43, 23, 7), tone(BRONZE, (116 - X) / 70))
    sprite.fill(oval(64, 42.5, 19, 4.8), (128, 40, 28))
    sprite.fill(oval(64, 30, 17, 17), FIRE[1], 0.45, blur=4)
    flame = np.array(pairs(0, 0, -14, -1, -18, -12, -13, -22, -14, -31, -14, -31, -7, -22, -5, -33, 3, -38,
                           2, -45, 2, -45, 11, -33, 8, -21, 15, -28, 15, -28, 14, -19, 18, -11, 14, -1))  # fmt: skip
    for _ in range(3):  # Cutting corners rounds the flame, and its doubled points stay sharp.
        following = np.roll(flame, -1, 0)
        flame = np.stack([3 * flame + following, flame + 3 * following], 1).reshape(-1, 2) / 4
    for size, heat in pairs(1, 0.12, 0.76, 0.55, 0.46, 0.95):
        sprite.fill(flame * size + (64, 47), tone(FIRE, heat))
    return sprite.finish()


if __name__ == "__main__":
    sheet = Image.new("RGBA", (3 * TILE, 2 * TILE))
    for index, draw in enumerate([lava, ash, crystals, gate, golem, beacon]):
        sheet.paste(draw(), (index % 3 * TILE, index // 3 * TILE))
    SHEET.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(SHEET, optimize=True)
