"""Tiny games with pictures."""

import io

from PIL import Image

from tiny import game

FORD = "![Ford. See 9.9 four](pictures/ford.jpg){width=120pt}"
HILL = "![Hill](pictures/hill.jpg){width=120pt}"
GUN = "![](pictures/gun.jpg){width=40pt place=beside}"
COIN = "![](pictures/coin.png){width=9pt place=inline}"


def image(colour, size=(60, 40), kind="JPEG"):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, kind)
    return data.getvalue()


FILES = {
    "rules/g/pictures/ford.jpg": image("blue"),
    "rules/g/pictures/hill.jpg": image("green", (60, 50)),
    "rules/g/pictures/gun.jpg": image("grey", (40, 40)),
    "rules/g/pictures/tall.jpg": image("pink", (60, 120)),
    "rules/g/pictures/coin.png": image("black", (8, 8), "PNG"),
    "errata/g/new.jpg": image("red", (90, 40)),
}


def illustrated(folder, rules, *sheets, **more):
    return game(folder, rules, *sheets, files=FILES, **more)
