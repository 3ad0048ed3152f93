// Loads the package as a page gets it from Vite's dev server, with no settings, and generates a level.
import assert from "node:assert/strict";
import fs from "node:fs";
import vm from "node:vm";

import { createServer } from "vite";

/** @param {string} url */
async function moduleAt(url) {
  const initializeImportMeta = (/** @type {ImportMeta} */ meta) => (meta.url = url);
  const source = await (await fetch(url)).text();
  return new vm.SourceTextModule(source, { identifier: url, initializeImportMeta });
}

fs.writeFileSync("index.html", '<script type="module" src="main.js"></script>');
fs.writeFileSync("main.js", 'export { Project } from "levelloom";');
const server = await createServer({ server: { host: "127.0.0.1" }, logLevel: "error" });
await server.listen();
const main = await moduleAt(`${server.resolvedUrls?.local[0]}main.js`);
await main.link((path, from) => moduleAt(new URL(path, from.identifier).href));
await main.evaluate();
const { Project } = /** @type {typeof import("levelloom")} */ (main.namespace);
assert.equal((await Project.sample("crypt")).generate().verdict.solvable, true);
await server.close();
