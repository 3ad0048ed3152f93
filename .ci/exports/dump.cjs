// @ts-check
// Prints what Phaser's parser makes of a .tmj file, as JSON. With a second file, it runs that
// file's code instead, as a scene's `create` would, with the map cached as "level".
"use strict";
const fs = require("node:fs");
const phaser = `${process.env.NODE_PATH}/phaser/src`;

// Phaser probes the browser when it loads, and there is none.
const device = require.resolve(`${phaser}/device/index.js`);
const nothing = { loaded: true, exports: { os: {}, browser: {}, features: {} } };
require.cache[device] = /** @type {NodeJS.Module} */ (nothing);
const parse = require(`${phaser}/tilemaps/parsers/tiled/ParseJSONTiled`);

/** @typedef {{name: string, data: {index: number}[][]}} Layer */
/** @type {{layers: Layer[], objects: {name: string, objects: object[]}[]}} */
const map = parse("level", JSON.parse(fs.readFileSync(process.argv[2], "utf8")), false);
/** @param {string} name */
const getObjectLayer = (name) => map.objects.find((layer) => layer.name === name);

if (process.argv[3]) {
  const scene = { make: { tilemap: () => ({ getObjectLayer }) } };
  new Function(fs.readFileSync(process.argv[3], "utf8")).call(scene);
} else {
  const layers = map.layers.map((layer) => layer.data.map((row) => row.map((tile) => tile.index)));
  console.log(JSON.stringify({ layers, objects: getObjectLayer("entities")?.objects }));
}
