// Walk over an exported map with the arrow keys: phaser.html?map=isle.tmj&x=18&y=20&zoom=1.5
import * as Phaser from "phaser";
import { Heights } from "./height.js";

const options = new URLSearchParams(location.search);
const mapAddress = new URL(options.get("map") ?? "map.tmj", location.href);

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {{ name: string, image: string, tilewidth: number, tileheight: number, margin: number, spacing: number }} Tileset
 * @typedef {{ name: string, type: string, objects?: Phaser.Types.Tilemaps.TiledObject[] }} Layer
 */

class Walk extends Phaser.Scene {
  preload() {
    this.load.tilemapTiledJSON("map", mapAddress.href);
    this.load.on("filecomplete-tilemapJSON-map", () => {
      for (const { name, image, tilewidth, tileheight, margin, spacing } of this.file().tilesets) {
        // As a sprite sheet, a picture serves both tile layers and objects.
        const frames = { frameWidth: tilewidth, frameHeight: tileheight, margin, spacing };
        this.load.spritesheet(name, new URL(image, mapAddress).href, frames);
      }
    });
  }

  /** @returns {{ orientation: string, tilesets: Tileset[], layers: Layer[], properties?: { name: string, value: unknown }[] }} */
  file() {
    return this.cache.tilemap.get("map").data;
  }

  create() {
    const map = this.make.tilemap({ key: "map" });
    const tilesets = map.tilesets.flatMap(({ name }) => map.addTilesetImage(name) ?? []);
    const isIsometric = this.file().orientation === "isometric";
    // Phaser hangs a tile from the top of its cell, where Tiled stands it on the bottom.
    /** @param {Phaser.Tilemaps.Tile} tile */
    const stand = (tile) => (tile.pixelY -= Math.max(0, (tile.tileset?.tileHeight ?? 0) - map.tileHeight));

    for (const { name, type, objects } of this.file().layers) {
      if (type === "tilelayer") {
        map.createLayer(name, tilesets)?.setSkipCull(true).forEachTile(stand);
      }
      const sprites = objects ? map.createFromObjects(name, {}) : [];
      for (const [index, sprite] of /** @type {Phaser.GameObjects.Sprite[]} */ (sprites).entries()) {
        // An object with no tile has nothing to show.
        sprite.visible &&= Boolean(objects?.[index].gid);
        // On an isometric map, Phaser anchors an object at its left, where Tiled does at its middle.
        sprite.x += isIsometric ? (map.tileWidth - sprite.displayWidth) / 2 : 0;
      }
    }

    this.cameras.main.setZoom(Number(options.get("zoom") ?? 1));
    const player = this.add.circle(0, 0, 8, 0xffffff).setStrokeStyle(2, 0x000000);
    let [x, y] = [Number(options.get("x")), Number(options.get("y"))];
    const heights = new Heights(this.file().properties);
    const show = () => {
      const { pixelX, pixelY } = map.layers[0].data[y][x];
      const cell = propertiesAt(map, x, y);
      player.setPosition(pixelX + map.tileWidth / 2, pixelY + map.tileHeight / 2 - heights.liftOf(cell));
      this.cameras.main.centerOn(player.x, player.y);
      setStatus(`${x},${y} ${cell.terrain ?? "none"}, ore ${cell["material:Ore"] ?? 0}`);
    };
    this.input.keyboard?.on("keydown", (/** @type {KeyboardEvent} */ event) => {
      const [across, down] = STEPS[event.key] ?? [0, 0];
      const cell = propertiesAt(map, x + across, y + down);
      const isOpen = cell.passable !== false && !cell.solid && heights.canClimb(propertiesAt(map, x, y), cell);
      if (map.layers[0].data[y + down]?.[x + across] && isOpen) {
        [x, y] = [x + across, y + down];
        show();
      }
    });
    show();
  }
}

/**
 * Those of all the tiles on a cell. For our own terrain, the layer Cells alone has them all.
 * @param {Phaser.Tilemaps.Tilemap} map
 * @param {number} x
 * @param {number} y
 * @returns {Record<string, string | number | boolean | undefined>}
 */
function propertiesAt(map, x, y) {
  return Object.assign({}, ...map.layers.map(({ name }) => map.getTileAt(x, y, false, name)?.properties));
}

/** @param {string} text */
function setStatus(text) {
  document.getElementById("status")?.replaceChildren(text);
}

new Phaser.Game({
  type: options.has("canvas") ? Phaser.CANVAS : Phaser.WEBGL,
  width: innerWidth,
  height: innerHeight,
  scene: Walk,
});
