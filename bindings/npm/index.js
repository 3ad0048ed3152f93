// index.d.ts documents this.
import { Core, LevelloomError } from "./core.js";

export { LevelloomError };

/** @import { Contents, Level, LevelOptions } from "./index.js" */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @param {BufferSource | WebAssembly.Module} [module] */
export async function init(module) {
  compiled = compile(module);
  // A download that has failed is tried again by the next call.
  await compiled.catch((error) => {
    compiled = undefined;
    throw error;
  });
}

/** @param {BufferSource | WebAssembly.Module} [module] */
async function compile(module) {
  if (module instanceof WebAssembly.Module) return module;
  return WebAssembly.compile(module ?? (await download(moduleUrl())));
}

/** Vite's dev server moves this script into its cache, and leaves the module in the package. */
function moduleUrl() {
  const url = new URL("levelloom.wasm", import.meta.url);
  url.pathname = url.pathname.replace("/node_modules/.vite/deps/", "/node_modules/levelloom/");
  return url;
}

/** @param {URL} url */
async function download(url) {
  // A bundler would try to follow an `import` of Node's module.
  const fs = url.protocol === "file:" && globalThis.process?.getBuiltinModule("node:fs/promises");
  if (fs) return new Uint8Array(await fs.readFile(url));
  const response = await fetch(url);
  if (!response.ok) throw new LevelloomError("file", `cannot read ${url}: ${response.status}`);
  return response.arrayBuffer();
}

/** @param {bigint | number | string} seed */
function wholeSeed(seed) {
  const isExact = typeof seed === "number" ? Number.isSafeInteger(seed) : true;
  if (!isExact || !/^\d+$/.test(`${seed}`) || BigInt(seed) >= 2n ** 64n) {
    const advice = "one above 2 ** 53 must be a bigint or a string";
    throw new RangeError(`the seed ${seed} is not a whole number from 0 to 2 ** 64 - 1; ${advice}`);
  }
  return BigInt(seed);
}

/**
 * WebAssembly would wrap or round any other number.
 * @param {number} number
 * @param {string} name
 */
function unsigned(number, name) {
  if (number !== number >>> 0) throw new RangeError(`the ${name} ${number} is not a whole number`);
  return number;
}

/**
 * A copy, since the files are read again after a panic.
 * @param {Contents} contents
 */
function copied(contents) {
  if (typeof contents === "string") return contents;
  if (contents instanceof Uint8Array || contents instanceof ArrayBuffer) {
    return Uint8Array.from(contents instanceof ArrayBuffer ? new Uint8Array(contents) : contents);
  }
  throw new TypeError("a file's contents are a string, a Uint8Array or an ArrayBuffer");
}

export class Project {
  #module;
  #open;
  /**
   * The changes so far, by what they set. A panic spoils an instance, so they are then made again
   * in a new one.
   * @type {Map<string, () => void>}
   */
  #changes = new Map();
  #core;
  #address;

  /**
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Instance} instance
   * @param {(core: Core) => number} open
   */
  constructor(module, instance, open) {
    this.#module = module;
    this.#open = open;
    this.#core = new Core(instance);
    this.#address = this.#core.scope(() => open(this.#core));
    this.seed = this.#core.long(this.#address);
    this.depth = this.#core.word(this.#address + 8);
    this.floors = this.#core.word(this.#address + 12);
  }

  /** @param {(core: Core) => number} open */
  static async #create(open) {
    if (!compiled) await init();
    const module = await /** @type {Promise<WebAssembly.Module>} */ (compiled);
    return new Project(module, await WebAssembly.instantiate(module), open);
  }

  /** @param {string} name */
  static async sample(name) {
    return Project.#create((core) => core.make("project_sample", core.writeText(name)));
  }

  /**
   * @param {Contents} contents
   * @param {{ name?: string, files?: Record<string, Contents> }} [options]
   */
  static async load(contents, { name = "project", files = {} } = {}) {
    /** @type {import("./core.js").Files} */
    const all = [[name, copied(contents)]];
    for (const [path, linked] of Object.entries(files)) all.push([path, copied(linked)]);
    return Project.#create((core) => core.make("project_load", core.writeFiles(all), all.length));
  }

  /**
   * @template T
   * @param {() => T} work
   */
  #run(work) {
    if (this.#core.isBroken) {
      this.#core = new Core(new WebAssembly.Instance(this.#module));
      this.#address = this.#core.scope(() => this.#open(this.#core));
      this.#changes.forEach((change) => this.#core.scope(change));
    }
    return this.#core.scope(work);
  }

  /**
   * @param {string} key
   * @param {() => void} change
   */
  #change(key, change) {
    this.#run(change);
    this.#changes.delete(key);
    this.#changes.set(key, change);
  }

  /**
   * @param {string} name
   * @param {string | number | boolean} value
   */
  set(name, value) {
    this.#change(name, () => {
      const texts = [name, `${value}`].map((text) => this.#core.writeText(text));
      this.#core.call("project_set", this.#address, ...texts);
    });
  }

  /**
   * @param {string} name
   * @param {string | number | boolean} value
   */
  setVariable(name, value) {
    this.#change(`variable ${name}`, () => {
      const texts = [name, `${value}`].map((text) => this.#core.writeText(text));
      this.#core.call("project_set_variable", this.#address, ...texts);
    });
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  setSize(width, height) {
    const size = [unsigned(width, "width"), unsigned(height, "height")];
    this.#change("size", () => this.#core.call("project_set_size", this.#address, ...size));
  }

  /** @param {string} id */
  setLevel(id) {
    this.#change("level", () => this.#core.call("project_set_level", this.#address, this.#core.writeText(id)));
  }

  /**
   * @param {LevelOptions} [options]
   * @returns {import("./index.js").WorldPlan}
   */
  plan({ seed = this.seed } = {}) {
    const whole = wholeSeed(seed);
    const [file] = this.#run(() => this.#core.readFiles(this.#core.borrow("export", this.#core.make("plan", this.#address, whole))));
    return JSON.parse(new TextDecoder().decode(file.bytes));
  }

  /**
   * @param {string} name
   * @param {LevelOptions} options
   */
  #generate(name, options) {
    // `generate(42)` must not pass for a call with no options.
    if (typeof options !== "object") throw new TypeError("expected options such as { seed: 42 }");
    const { seed = this.seed, depth = this.depth } = options;
    const choice = [wholeSeed(seed), unsigned(depth, "depth")];
    return this.#run(() => {
      const core = this.#core;
      const level = core.borrow("level", core.make("generate", this.#address, ...choice));
      const files = core.borrow("export", core.make("level_export", level, core.writeText(name)));
      return { files: core.readFiles(files), warnings: core.readText(core.word(level)) };
    });
  }

  /**
   * @param {LevelOptions} [options]
   * @returns {Level}
   */
  generate(options = {}) {
    const { files, warnings } = this.#generate("level.json", options);
    const level = JSON.parse(new TextDecoder().decode(files[0].bytes));
    return { ...level, warnings: warnings.split("\n").filter(Boolean) };
  }

  /**
   * @param {string} name
   * @param {LevelOptions} [options]
   */
  export(name, options = {}) {
    return this.#generate(name, options).files;
  }
}
