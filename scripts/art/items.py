"""Small things to pick up, heavily outlined so that they show on any ground."""

from palette import BARK, CRIMSON, GOLD, INK, IRON, PLASTER, SAPWOOD, SHADE, TIMBER, WHITE, tone
from svg import oval, trace
from units import Figure


def floating(scene, turn=0):
    """A figure whose origin hovers just above the middle of the cell."""
    pen = scene.sprite(0, 0)
    pen.haze(2, 9, 15, 6, SHADE, 0.34)
    return Figure(pen.moved(0, -3, turn=turn))


def brass_key(scene):
    figure = floating(scene, -35)
    figure.part("M-4-1.9H15V8H11.8V5H9.6V8H6.4V1.9H-4Z", GOLD[1])
    figure.rod(oval(-9, 0, 5.2), GOLD[1], 3.2)
    figure.rod("M-1-2.6v5.2", GOLD[1], 1.8)
    figure.pen.stroke("M-14-1.6a5.2 5.2 0 0 1 7-3.2M2-.6H13.6", GOLD[2], 1.2)
    figure.pen.stroke("M-11 5.2a5.4 5.4 0 0 0 6-1.8", GOLD[0], 1.2)
    figure.pen.glint(-6, -8, 4)


def iron_key(scene):
    # Angular, and leaning the other way, so that it differs from brass by more than colour.
    figure = floating(scene, 35)
    figure.part("M-4-2H16V2H14V9H5V6.4H8V4.4H5V2H-4Z", IRON[1])
    figure.rod("M-15 0l6-6 6 6-6 6Z", IRON[1], 3.2)
    figure.pen.stroke("M-15.4-.4L-9-6.6-4.6-2.2M0-.7H14.6", IRON[2], 1.2)
    figure.pen.stroke("M12.6 3v4.6H7", IRON[0], 1.2)


def potion(scene):
    figure = floating(scene)
    figure.part("M-3-16h6l-.6 6h-4.8Z", TIMBER)
    figure.part("M-3.4-11v5.6a9.6 9.2 0 1 0 6.8 0V-11Z", "#d9f1f5")
    figure.pen.fill("M-8-.4Q-4-2.4 0-.4T8-.4a8.7 8.4 0 1 1-16 0Z", "#ea3f63")
    figure.shade("M8-.4Q11 10-1 11.6Q7 7 5 .6Z")
    figure.rod("M-4-10.6h8", "#d9f1f5", 1.6)
    figure.pen.stroke("M-6.2 4q-.4-4.6 2.6-6.6M1 5v.1M-1.6 8v.1", WHITE, 1.5, 0.85)


def coin(figure, x, y):
    figure.part(trace("M", x - 6.5, y, "v3a6.5 3.2 0 0 0 13 0v-3Z"), GOLD[0])
    figure.part(oval(x, y, 6.5, 3.2), GOLD[1])


def coins(scene):
    figure = floating(scene)
    for x, foot, count in ((1, 1, 4), (-8, 6, 2)):
        for level in range(count):
            coin(figure, x + level % 2 * 0.8, foot - level * 3.4)
        figure.pen.fill(oval(x + 0.4, foot - (count - 1) * 3.4, 3.8, 1.5), GOLD[2])
    figure.part(oval(8, 6, 6.4), GOLD[1])
    figure.pen.stroke(oval(8, 6, 4.2), GOLD[0], 0.9)
    figure.pen.glint(8, 6, 3.2)
    figure.pen.glint(-8, -7, 3.6)


def scroll(scene):
    figure = floating(scene, -14)
    figure.part("M-9-10H9Q7.6 0 9 10H-9Q-10.4 0-9-10Z", PLASTER)
    figure.pen.stroke("M-6-4.5H5M-6-1H3M-6 2.5h5", BARK, 1.1)
    for y in (-10.5, 10):
        figure.rod(trace("M", -13, y, "h26"), TIMBER, 1.8)
        figure.part(trace("M", -10, y - 2.7, "h20q2 2.7 0 5.4h-20q-2-2.7 0-5.4Z"), SAPWOOD)
        figure.pen.stroke(trace("M", -9, y - 1, "h17"), PLASTER, 1.2)
    figure.part(oval(4.6, 4.6, 3.2), CRIMSON)


def sword(scene):
    figure = floating(scene, 45)
    figure.part("M-3.1 7V-15L0-21 3.1-15V7Z", "#f1f5f9")
    figure.shade("M0 7V-21L3.1-15V7Z")
    figure.rod("M0 8v7", tone(CRIMSON, -0.25), 2.8)
    figure.rod("M-7 6Q0 9 7 6", GOLD[1], 2.4)
    figure.part(oval(0, 16.6, 2.6), GOLD[1])
    figure.pen.glint(-3, -11, 3.6)


ITEMS = {
    "brass-key": brass_key,
    "iron-key": iron_key,
    "potion": potion,
    "coins": coins,
    "scroll": scroll,
    "sword": sword,
}
