// Times every sample in WebAssembly and in the C example. docs/performance.md has the commands.
// usage: node benchmark.js C_EXAMPLE
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { Project } from "./index.js";

const LEVELS = 100;
const TURNS = 5;
const samples = new URL("../../projects/", import.meta.url);

/** @param {() => void} work */
function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

for (const name of fs.readdirSync(samples).filter((name) => name.endsWith(".ron"))) {
  const path = fileURLToPath(new URL(name, samples));
  const project = await Project.load(fs.readFileSync(path));
  const inC = (/** @type {number} */ count) =>
    milliseconds(() => execFileSync(process.argv[2], [path, "0", `${count}`]));
  const turns = Array.from({ length: TURNS }, () => {
    // A run with no levels takes only the time to start and to load the project.
    const native = (inC(LEVELS) - inC(0)) / LEVELS;
    const web = milliseconds(() => {
      for (let seed = 0; seed < LEVELS; seed++) project.export("level.json", { seed });
    });
    return { native, web: web / LEVELS, ratio: web / LEVELS / native };
  });
  const { native, web, ratio } = turns.sort((a, b) => a.ratio - b.ratio)[TURNS >> 1];
  console.log(`${name}: ${web.toFixed(2)} ms against ${native.toFixed(2)}, ${ratio.toFixed(2)}× (target 3)`);
}
const size = gzipSync(fs.readFileSync(new URL("levelloom.wasm", import.meta.url)), { level: 9 }).length;
console.log(`the module is ${(size / 1e6).toFixed(2)} MB gzipped (target 2)`);
