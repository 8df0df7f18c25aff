"""Rebuilds sample_maps/, but for wardens-cross.json, which is made in the editor.

Needs Pillow and numpy.

Usage: make.py TILEWRIGHT_BINARY EARTH_PNG

EARTH_PNG is Natural Earth I with shaded relief and water (naturalearthdata.com, public domain),
equirectangular, 720x360.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import dungeon
import earth
import highland_pass
import isle_of_crowns
import manor
import serpent_delta
from estate import Estate
from sheet import Sheet

SAMPLE_MAPS = Path(__file__).resolve().parents[2] / "sample_maps"


def run(*command):
    """Fails on any message, because `convert` reports a broken rule and still exits with 0."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode or done.stderr:
        sys.exit(done.stderr or f"{command[0]} exited with {done.returncode}")


def make(binary, file_name, design, *sources):
    """Starts from `new` and ends with `convert`, so the catalog and layout are the program's own."""
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "draft.json"
        run(binary, "new", draft, *design.SHAPE.split())
        sheet = Sheet(json.loads(draft.read_text("utf-8")), seed=file_name)
        design.draw(sheet, *sources)
        draft.write_text(json.dumps(sheet.finish()), "utf-8")
        run(binary, "convert", draft, SAMPLE_MAPS / file_name)


def make_estate(binary, file_name, design):
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "draft.json"
        run(binary, "new", draft, "--size", "1x1")
        estate = Estate(json.loads(draft.read_text("utf-8")), seed=file_name)
        design.draw(estate)
        draft.write_text(json.dumps(estate.world), "utf-8")
        run(binary, "convert", draft, SAMPLE_MAPS / file_name)


def make_empire(binary):
    """The generator's own work, with a name and a description."""
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "draft.json"
        recipe = "--size 800x400 --wrap horizontal --seed 7 --land 60 --structures 36000 --units 10000"
        run(binary, "generate", draft, *recipe.split())
        world = json.loads(draft.read_text("utf-8"))
        description = "Grown from a seed, with 36,000 structures and 10,000 units."
        world["maps"][0].update(name="Empire", properties={"description": description})
        draft.write_text(json.dumps(world), "utf-8")
        run(binary, "convert", draft, SAMPLE_MAPS / "empire.twm")


def main():
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    binary, picture = sys.argv[1:]
    make(binary, "highland-pass.json", highland_pass)
    make(binary, "isle-of-crowns.json", isle_of_crowns)
    make(binary, "serpent-delta.json", serpent_delta)
    make(binary, "earth.twm", earth, picture)
    make_empire(binary)
    make_estate(binary, "manor.json", manor)
    make_estate(binary, "roguelike-dungeon.json", dungeon)


if __name__ == "__main__":
    main()
