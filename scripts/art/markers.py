"""The placeholder for missing art, and the badge that counts a stack."""

from palette import INK, WHITE
from scene import CELL
from svg import Pen, oval, rectangle

MAGENTA = "#c9579f"

DIGITS = (
    "M0-5C-3.6-5-3.6 5 0 5S3.6-5 0-5Z",
    "M-2-3L.8-5V5",
    "M-2.5-2.8C-2.2-5.9 2.6-5.7 2.5-2.4Q2.4-.4-2.6 5H2.7",
    "M-2.4-3.9C-.8-6 2.6-5 2.3-2.4Q2-.4-.4-.3Q2.6-.2 2.6 2.3C2.6 5.4-1.2 5.8-2.6 3.7",
    "M1.5 5V-5L-2.8 2.2H2.9",
    "M2.2-5H-1.8L-2.2-.6C4-2.6 4 5 0 5Q-1.7 5-2.6 3.8",
    "M1.6-5Q-2.6-4.2-2.6 2C-2.6 6 2.6 6 2.6 2S-2-1.8-2.6 1.6",
    "M-2.6-5H2.6L-1 5",
    "M0-.5C-3.1-.8-3.1-5 0-5S3.1-.8 0-.5C-3.6-.2-3.6 5 0 5S3.6-.2 0-.5Z",
    "M-1.6 5Q2.6 4.2 2.6-2C2.6-6-2.6-6-2.6-2S2 1.8 2.6-1.6",
)


def missing_ground():
    pen, half = Pen(), CELL / 2
    pen.fill(rectangle(-2, -2, CELL + 4, CELL + 4), "#5a4a68")
    pen.fill(rectangle(0, 0, half, half) + rectangle(half, half, half, half), "#94588f")
    return pen.document(0, 0, CELL, CELL)


def missing_sign(scene):
    pen = scene.sprite(0, 0)
    pen.shadow(13)
    pen.fill("M-2 2v-14h4V2Z", WHITE, edge=INK, width=1.4)
    pen.fill("M-9-38H9q5 0 5 5v18q0 5-5 5H-9q-5 0-5-5v-18q0-5 5-5Z", MAGENTA, edge=INK, width=1.6)
    pen.stroke("M-4.6-28.5C-4.6-34.5 5-34.5 5-28.5C5-25 0-25 0-21M0-15.5v.1", WHITE, 3.2)


def plate():
    pen = Pen()
    pen.fill(oval(0, 0, 10.2), "#292536", edge=WHITE, width=1.6)
    return pen.centred(12, 12)


def digit(value):
    pen = Pen()
    pen.stroke(DIGITS[value], WHITE, 2)
    return pen.centred(5, 7)
