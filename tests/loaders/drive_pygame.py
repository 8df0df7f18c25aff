"""Plays examples/pygame_walk.py for tests/programs/loaders.rs, as examples/web/test/drive.js does the others."""

import json
import os
import sys
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "examples"))


def main():
    import pygame
    import pygame_walk

    folder, statuses = Path(sys.argv[1]), []
    for job in json.loads(sys.argv[2]):
        screen = pygame.display.set_mode(job["size"])
        walk = pygame_walk.Walk(str(folder / job["map"]), *job["start"])
        walk.draw(screen)
        pygame.image.save(screen, folder / job["picture"])
        statuses.append([walk.status()])
        for key in job["keys"]:
            walk.step(*pygame_walk.STEPS[getattr(pygame, f"K_{key.upper()}")])
            statuses[-1].append(walk.status())
    print(json.dumps(statuses))


main()
