// Walk over an exported map with the arrow keys: excalibur.html?map=isle.tmj&x=18&y=20
// The plugin has no staggered maps.
import * as ex from "excalibur";
import { TiledResource } from "@excaliburjs/plugin-tiled";
import { Heights } from "./height.js";

const options = new URLSearchParams(location.search);

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Above every layer. */
const TOP = 1e9;

const game = new ex.Engine({
  width: innerWidth,
  height: innerHeight,
  backgroundColor: ex.Color.Black,
  suppressPlayButton: true,
});
const tiled = new TiledResource(options.get("map") ?? "map.tmj", { mapFormatOverride: "TMJ" });
await game.start(new ex.Loader([tiled]));
tiled.addToScene(game.currentScene);

const { width, height, tilewidth, tileheight, orientation } = tiled.map;
for (const layer of tiled.getObjectLayers()) {
  // On an orthogonal map, the plugin leaves every object under all the tile layers.
  for (const actor of orientation === "orthogonal" ? layer.entities : []) {
    actor.get(ex.TransformComponent).z = layer.order;
  }
}

/**
 * Those of all the tiles on a cell, in lower case. For our own terrain, the layer Cells alone has them all.
 * @param {number} x
 * @param {number} y
 * @returns {Record<string, unknown>}
 */
function propertiesAt(x, y) {
  const layers = [...tiled.getTileLayers(), ...tiled.getIsoTileLayers()];
  const tiles = layers.map((layer) => layer.getTileByCoordinate(x, y)?.tiledTile);
  return Object.fromEntries(tiles.flatMap((tile) => [...(tile?.properties ?? [])]));
}

const player = new ex.Actor({ radius: 8, color: ex.Color.White, z: TOP });
game.add(player);
let [x, y] = [Number(options.get("x")), Number(options.get("y"))];

const heights = new Heights(tiled.map.properties);

function show() {
  const cell = propertiesAt(x, y);
  player.pos =
    orientation === "isometric"
      ? tiled.isometricTiledCoordToWorld((x + 0.5) * tileheight, (y + 0.5) * tileheight)
      : ex.vec((x + 0.5) * tilewidth, (y + 0.5) * tileheight);
  player.pos.y -= heights.liftOf(cell);
  game.currentScene.camera.pos = player.pos.clone();
  const status = `${x},${y} ${cell.terrain ?? "none"}, ore ${cell["material:ore"] ?? 0}`;
  document.getElementById("status")?.replaceChildren(status);
}

game.input.keyboard.on("press", (event) => {
  const [across, down] = STEPS[event.key] ?? [0, 0];
  const [toX, toY] = [x + across, y + down];
  const cell = toX >= 0 && toX < width && toY >= 0 && toY < height && propertiesAt(toX, toY);
  if (cell && cell.passable !== false && !cell.solid && heights.canClimb(propertiesAt(x, y), cell)) {
    [x, y] = [toX, toY];
    show();
  }
});
show();
