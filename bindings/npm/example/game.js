import * as Phaser from "phaser";
import { Project } from "levelloom";

// Your own would be: Project.load(await (await fetch("my.loom")).text())
const project = await Project.sample("descent");
const status = /** @type {HTMLElement} */ (document.getElementById("status"));

class Dungeon extends Phaser.Scene {
  seed = project.seed;
  depth = project.depth;

  preload() {
    const [map, image] = project.export("level.tmj", { seed: this.seed, depth: this.depth });
    this.cache.tilemap.remove("level");
    this.load.tilemapTiledJSON("level", JSON.parse(new TextDecoder().decode(map.bytes)));
    // Only the built-in tileset comes with the map. Load your own as you load any other image.
    if (!this.textures.exists("tiles")) {
      const url = URL.createObjectURL(new Blob([image.bytes]));
      this.load.spritesheet("tiles", url, { frameWidth: 16, frameHeight: 16 });
    }
  }

  create() {
    const map = this.make.tilemap({ key: "level" });
    map.addTilesetImage(map.tilesets[0].name, "tiles");
    for (const layer of map.layers) map.createLayer(layer.name, map.tilesets);
    map.createFromObjects("entities", {});
    this.scale.setGameSize(map.widthInPixels, map.heightInPixels);

    status.textContent =
      `Seed ${this.seed}, floor ${this.depth} of ${project.floors}. ` +
      "Press R for another dungeon, or N for the next floor.";
    this.input.keyboard?.on("keydown-R", () => {
      this.seed = crypto.getRandomValues(new BigUint64Array(1))[0];
      this.scene.restart();
    });
    this.input.keyboard?.on("keydown-N", () => {
      this.depth = (this.depth % project.floors) + 1;
      this.scene.restart();
    });
  }
}

new Phaser.Game({
  scene: Dungeon,
  pixelArt: true,
  backgroundColor: "#14161c",
  scale: { parent: "game", mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
});
