// Checks the npm package's interface, and runs the cases of cases.py.
import assert from "node:assert/strict";
import fs from "node:fs";

import { LevelloomError, Project } from "levelloom";

async function checkInterface() {
  const text = '(seed: 18446744073709551615, passes: [(id: "map", pass: Import(file: "é.txt"))])';
  const project = await Project.load(text, { name: "a/my.ron", files: { "a/é.txt": "@#.>" } });
  assert.deepEqual([project.seed, project.depth, project.floors], [2n ** 64n - 1n, 1, 1]);
  for (const seed of [2 ** 53, -1, 0.5, 2n ** 64n, "", "0x10"]) {
    assert.throws(() => project.generate({ seed }), RangeError);
  }
  assert.throws(() => project.generate({ depth: 2 ** 32 + 1 }), RangeError);
  assert.throws(() => project.set("map.fle", 1), { name: "LevelloomError", message: /`file`/ });
  await assert.rejects(Project.sample("crypt\0"), TypeError);
  await assert.rejects(Project.load("\ud800"), TypeError);
  // @ts-expect-error A seed is one of the options.
  assert.throws(() => project.generate(42), TypeError);
  // @ts-expect-error A file has contents.
  await assert.rejects(Project.load(null), TypeError);

  project.setSize(4, 1);
  const level = project.generate();
  assert.deepEqual([level.seed, level.cells, level.route], [`${project.seed}`, [[1, 0, 1, 1]], null]);
  assert.match(level.warnings[0], /^not solvable/);
  assert.deepEqual(project.export("a.tmj").map((file) => file.name), ["a.tmj", "a.tmj.png"]);
}

/** A trap is how WebAssembly panics. No input causes one, so the first instance is made to throw it. */
async function checkTrap() {
  const instantiate = WebAssembly.instantiate;
  const trap = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  };
  const trapping = async (/** @type {WebAssembly.Module} */ module) => ({
    exports: { ...(await instantiate(module)).exports, levelloom_generate: trap },
  });
  Object.assign(WebAssembly, { instantiate: trapping });
  const project = await Project.sample("crypt");
  Object.assign(WebAssembly, { instantiate });
  project.setSize(70, 50);
  project.set("guards.enabled", false);
  assert.throws(() => project.generate(), { name: "LevelloomError", kind: "bug" });
  const level = project.generate();
  assert.deepEqual([level.width, level.elements.length], [70, 2]);

  const descent = await Project.sample("descent");
  const calm = descent.generate().entities.length;
  descent.setVariable("danger", 12);
  assert.ok(descent.generate().entities.length > calm);
}

async function writeALevelOfAWorld() {
  const tower = await Project.sample("tower");
  const { start, links } = tower.plan({ seed: 5 });
  assert.deepEqual([start, links.map((link) => link.door)], ["hall", ["open", "lock", "pit"]]);
  tower.setLevel(links[0].to);
  fs.writeFileSync("node/gallery", tower.export("level.json", { seed: 5 })[0].bytes);
}

/** @param {string[]} words */
async function run([name, seed, depth]) {
  try {
    const isFile = name.includes(".");
    const project = await (isFile ? Project.load(fs.readFileSync(name), { name }) : Project.sample(name));
    return project.export("level.json", { seed, depth: Number(depth) })[0].bytes;
  } catch (error) {
    assert(error instanceof LevelloomError, `${error}`);
    return `${error.kind}: ${error.message}`;
  }
}

await checkInterface();
await checkTrap();
await writeALevelOfAWorld();
for (const [index, line] of fs.readFileSync("cases.txt", "utf8").trim().split("\n").entries()) {
  fs.writeFileSync(`node/${index}`, await run(line.split(" ")));
}
