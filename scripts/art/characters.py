"""People and creatures: figures like the units, but owned by nobody."""

from palette import BARK, BONE, COBALT, CRIMSON, GOLD, INK, IRON, PLASTER, SHADE, SKIN, STEEL, THATCH, TIMBER, WHITE
from scene import SQUARE
from svg import oval
from units import Figure, head

FUR = "#8d7b73"
PINK = "#eea9a0"


def footing(scene):
    """A pen at a figure's feet, which on a square are set low to keep its head in the cell."""
    return scene.pen.moved(0, 12 if scene.view is SQUARE else 2)


def standing(scene):
    pen = footing(scene)
    pen.shadow(13)
    return Figure(pen)


def dressed(figure, colour):
    figure.part("M-6.5-9h5.5V1.5h-6.5ZM1-9h5.5V-2q3 .5 3 3.5H1Z", BARK)
    figure.part("M-7-26H7L9.5-7Q0-4-9.5-7Z", colour)
    figure.shade("M3-26H7L9.5-7Q7-6 4-5.7Z")


def belt(figure):
    figure.pen.stroke("M-8-13.5Q0-12 8-13.5", INK, 2)
    figure.pen.fill(oval(0.5, -12.7, 1.5), GOLD[1])


def arm(figure, shoulder, hand, sleeve):
    figure.rod("M{} {}L{} {}".format(*shoulder, *hand), sleeve, 3.4)
    figure.part(oval(*hand, 2.5), SKIN)


def villager(scene):
    figure = standing(scene)
    dressed(figure, "#c8703f")
    figure.part("M-4-22h8l2.4 14.6Q0-5.6-6-7.4Z", PLASTER)
    figure.pen.stroke("M-8-15.5Q0-14 8-15.5", BARK, 1.2)
    arm(figure, (-7, -23), (-11, -14), "#c8703f")
    figure.part(oval(11.6, -11.5, 2.3) + oval(15.6, -11.8, 2.3), CRIMSON)
    figure.part("M7.5-10.5h12l-1.6 7.5h-8.8Z", THATCH)
    figure.pen.stroke("M9-7h9M8.4-10.5q5-12 10.2 0", BARK, 1)
    arm(figure, (7, -23), (12.6, -17), "#c8703f")
    head(figure, 0, -31.5)
    figure.part(oval(0, -36, 12, 3), THATCH)
    figure.part("M-6-37q0-7 6-7t6 7q-6 2-12 0Z", THATCH)
    figure.shade("M1.5-43.8Q6-43 6-37l-3 .8q1-4-1.5-7.6Z")


def guard(scene):
    figure = standing(scene)
    figure.rod("M14 1V-42", TIMBER, 1.8)
    figure.part("M14-51l2.4 8h-4.8ZM15-41q3 0 6-2.6q2.4 5.6 0 11Q18-36 15-36Z", "#f1f5f9")
    dressed(figure, STEEL)
    figure.part("M-5-26H5L5.6-5 0-3-5.6-5Z", "#b5383c")
    figure.pen.stroke("M-3-21.5l3 3.5 3-3.5", GOLD[2], 1.4)
    belt(figure)
    arm(figure, (-7.5, -23), (-11, -13.5), IRON[2])
    arm(figure, (7, -23), (14, -19), IRON[2])
    head(figure, 0, -31.5)
    figure.part("M-10.5-33l3.3-2.6Q-6.6-43 0-43.6Q6.6-43 7.2-35.6L10.5-33Z", STEEL)
    figure.shade("M1-43.5Q6.6-43 7.2-35.6L10.5-33H4Q4.6-39 1-43.5Z")
    figure.pen.stroke("M-4.8-36.6q.4-3 3-4.4", WHITE, 1.3)


def rat(scene):
    pen = scene.pen.moved(0, 7 if scene.view is SQUARE else 3)
    pen.shadow(15)
    figure = Figure(pen)
    figure.rod("M-12-4Q-22-2-21-10T-16-21", PINK, 1.7)
    figure.rod("M-7 0h5M6-3l1 3h3", PINK, 2)
    figure.part(oval(11, -17, 3, 3.4), FUR)
    figure.part("M-14-5Q-14-18-3-18Q3-18 7-15Q15-15 21-7Q16-3 8-3.6Q-2 0-10-1Q-14-2-14-5Z", FUR)
    figure.shade("M-14-5Q-2-3 7-7Q14-5 21-7Q16-3 8-3.6Q-2 0-10-1Q-14-2-14-5Z")
    figure.pen.stroke("M-11-11q2-4.6 7-4.8", WHITE, 1.3, 0.45)
    figure.pen.stroke("M-8-9q6-1 5 6M17-7l-2 4.6M18-7l1 4.6", INK, 0.7)
    figure.part(oval(6, -16.5, 4, 4.4), FUR)
    figure.pen.fill(oval(6.3, -16.3, 2.3, 2.7), PINK)
    figure.part(oval(21, -7.4, 1.6), PINK)
    figure.pen.fill(oval(13.4, -10.6, 1.4), CRIMSON, edge=INK, width=0.6)


def skeleton(scene):
    figure = standing(scene)
    figure.rod("M-3-11l-2 5.5L-4.6 0h-2.6M3-11l2.6 5.5L5 0h3", BONE, 2)
    figure.part("M12.4-20V-34q.6-5 5-8q.6 12-1.6 22Z", IRON[2])
    figure.rod("M-6-23.5l-5 5 .6 6M6-23.5l3.6 6H14", BONE, 1.8)
    figure.rod("M10.6-20.4h7", BARK, 1.5)
    figure.rod("M0-26V-12", BONE, 2)
    figure.part("M-5.4-13H5.4L3-8.6H-3Z", BONE)
    figure.part("M-6.4-25H6.4Q7-17 3.6-15.6L0-17-3.6-15.6Q-7-17-6.4-25Z", BONE)
    figure.pen.stroke("M-6-22.4l4.6 .4M6-22.4l-4.6 .4M-5.6-19.6l4.2 .3M5.6-19.6l-4.2 .3", INK, 1.1)
    figure.part(oval(14, -17.4, 2.1), BONE)
    figure.part("M-3.6-25.4v-3A7.6 7.2 0 1 1 5-28.4v3Z", BONE)
    figure.pen.fill(oval(-1.8, -33.4, 2.1, 2.4) + oval(4, -33.4, 2, 2.4) + "M1.1-31l1.2 2H-.1Z", INK)
    figure.pen.stroke("M-1.2-27.4v2M.8-27.4v2M2.8-27.4v2", INK, 0.6)


def walker(scene):
    pen = footing(scene)
    rx, ry = 18, 18 * scene.view.upright.squash * 0.9
    pen.haze(2, 2, rx + 6, ry + 5, SHADE, 0.4)
    pen.fill(oval(0, 0, rx, ry), "#2c4a7c", edge=INK, width=5)
    pen.stroke(oval(0, 0, rx, ry), WHITE, 2.8)
    figure = Figure(pen)
    figure.part("M-5-27Q-14-22-17-7Q-11-3-4-7Z", CRIMSON)
    figure.shade("M-6-24Q-11-15-11-5L-4-7Z")
    figure.rod("M14 1L15.4-36", "#d39a55", 1.8)
    dressed(figure, "#3fa9ee")
    belt(figure)
    arm(figure, (6.5, -23), (14.6, -19.5), PLASTER)
    arm(figure, (-6.5, -22), (-8, -13.5), PLASTER)
    figure.rod("M-6-25.4Q0-22 6-25.4", CRIMSON, 2.4)
    figure.part("M-6-36q-5 5-2 9l6-1Z", "#b8622f")
    head(figure, 0, -31.5)
    figure.part("M-3-39Q-5-48-14-48Q-12-40-5-37Z", WHITE)
    figure.part("M-9-33.6Q-7-43 0-43Q5-42 7-37.6L12-35Z", GOLD[1])
    figure.pen.stroke("M-7.4-35.6L7-37", COBALT, 1.4)


CHARACTERS = {"villager": villager, "guard": guard, "rat": rat, "skeleton": skeleton}
