"""Walk over an exported map with the arrow keys. Needs pygame-ce and pytmx.

Usage: pygame_walk.py MAP.tmx X Y
"""

import sys
from typing import Any

import pygame
import pytmx  # type: ignore[import-untyped]

STEPS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}


class Walk:
    """pytmx reads a map and draws nothing, so the drawing is the game's."""

    def __init__(self, path: str, x: int, y: int) -> None:
        self.map = pytmx.load_pygame(path)
        self.x, self.y = x, y

    def centre_of(self, x: float, y: float) -> pygame.Vector2:
        width, height = self.map.tilewidth, self.map.tileheight
        if self.map.orientation == "isometric":
            return pygame.Vector2((x - y) * width / 2, (x + y + 1) * height / 2)
        if self.map.orientation == "staggered":
            return pygame.Vector2((x + 0.5 + y % 2 / 2) * width, (y + 1) * height / 2)
        if self.map.orientation == "hexagonal":
            side, first = int(self.map.hexsidelength), self.map.staggerindex == "even"
            if self.map.staggeraxis == "x":
                x, y = x * (width + side) / 2 / width, y + (x + first) % 2 / 2
            else:
                x, y = x + (y + first) % 2 / 2, y * (height + side) / 2 / height
        return pygame.Vector2((x + 0.5) * width, (y + 0.5) * height)

    def corner_of(self, figure: pytmx.TiledObject) -> pygame.Vector2:
        """The top left corner of a tile object."""
        if self.map.orientation != "isometric":
            return pygame.Vector2(figure.x, figure.y)
        # pytmx has taken the height off `y`, which is right only where `y` runs down the screen.
        x, y = (along / self.map.tileheight - 0.5 for along in (figure.x, figure.y + figure.height))
        return self.centre_of(x, y) - (figure.width / 2, figure.height)

    def properties_at(self, x: int, y: int) -> dict[str, Any]:
        """Those of all the tiles on a cell. For our own terrain, the layer Cells alone has them all."""
        layers = self.map.visible_tile_layers
        tiles = (self.map.get_tile_properties(x, y, layer) or {} for layer in layers)
        return {name: value for tile in tiles for name, value in tile.items()}

    def step(self, across: int, down: int) -> None:
        x, y = self.x + across, self.y + down
        if 0 <= x < self.map.width and 0 <= y < self.map.height:
            cell = self.properties_at(x, y)
            if cell.get("passable", True) and not cell.get("solid") and self.can_climb_to(cell):
                self.x, self.y = x, y

    def level_of(self, cell: dict[str, Any]) -> int:
        return int(max(cell.get("level", 0), self.map.properties.get("tilewright.sea_level", 0)))

    def can_climb_to(self, cell: dict[str, Any]) -> bool:
        lower, higher = sorted((self.properties_at(self.x, self.y), cell), key=self.level_of)
        rise = self.level_of(higher) - self.level_of(lower)
        limit = int(self.map.properties.get("tilewright.max_climb", 0))
        return rise <= max(limit, 2 if lower.get("ramp") else 0)

    def status(self) -> str:
        cell = self.properties_at(self.x, self.y)
        return f"{self.x},{self.y} {cell.get('terrain', 'none')}, ore {cell.get('material:Ore', 0)}"

    def draw(self, screen: pygame.Surface) -> None:
        middle = pygame.Vector2(screen.get_rect().center)
        step = self.map.properties.get("tilewright_lift", 0)
        lift = step * self.level_of(self.properties_at(self.x, self.y))
        camera = middle - self.centre_of(self.x, self.y) + (0, lift)
        screen.fill("black")
        for layer in self.map.visible_layers:
            origin = camera + (layer.offsetx, layer.offsety)
            if isinstance(layer, pytmx.TiledTileLayer):
                to_the_bottom_left = pygame.Vector2(-self.map.tilewidth, self.map.tileheight) / 2
                for x, y, image in layer.tiles():
                    corner = self.centre_of(x, y) + to_the_bottom_left - (0, image.get_height())
                    screen.blit(image, origin + corner)
            elif isinstance(layer, pytmx.TiledObjectGroup):
                for figure in layer:
                    if figure.image and figure.visible:
                        screen.blit(figure.image, origin + self.corner_of(figure))
        pygame.draw.circle(screen, "white", middle, 8)


def main() -> None:
    screen = pygame.display.set_mode((960, 640))
    walk = Walk(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
    while (event := pygame.event.wait()).type != pygame.QUIT:
        if event.type == pygame.KEYDOWN:
            walk.step(*STEPS.get(event.key, (0, 0)))
        if event.type in (pygame.KEYDOWN, pygame.WINDOWEXPOSED):
            walk.draw(screen)
            pygame.display.set_caption(walk.status())
            pygame.display.flip()


if __name__ == "__main__":
    main()
