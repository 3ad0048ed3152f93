// Names a module's functions so that `wasm-opt --reorder-functions-by-name` puts similar ones side by side.
// gzip finds repeats only within 32 kB, so that order makes the download smaller, and it changes no code.
// usage: node order-functions.js MODULE    The module must have no imports and no names.
import fs from "node:fs";

const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];
/** This many functions keep their places: `--reorder-functions` put the most called first, where an index is one byte. */
const SHORT_INDICES = 128;
/** Two functions are as similar as the runs of this many bytes that they share. */
const RUN_BYTES = 6;
/** A run that more functions hold is near at hand in any order. */
const MOST_HOLDERS = 400;
/** A function's pull on similar ones falls by a factor of e with each such distance in bytes. */
const FADING_BYTES = 12_000;

/** @param {Buffer} module */
function functionBodies(module) {
  let at = 8;
  const readNumber = () => {
    let number = 0;
    for (let shift = 0; ; shift += 7) {
      number |= (module[at] & 127) << shift;
      if (module[at++] < 128) return number;
    }
  };
  const readSized = () => {
    const size = readNumber();
    return module.subarray(at, (at += size));
  };
  while (module.readUInt8(at++) !== CODE_SECTION) readSized();
  readNumber();
  return Array.from({ length: readNumber() }, readSized);
}

/**
 * For each run of bytes in each function, the functions that hold that run.
 * @param {Buffer[]} bodies
 */
function holdersOfRuns(bodies) {
  /** @type {Map<number, number[]>} */
  const byRun = new Map();
  return bodies.map((body, index) => {
    const runs = Array.from({ length: body.length - RUN_BYTES + 1 }, (_, at) => body.readUIntLE(at, RUN_BYTES));
    return [...new Set(runs)].map((run) => {
      const holders = byRun.get(run) ?? [];
      byRun.set(run, holders);
      holders.push(index);
      return holders;
    });
  });
}

/**
 * The functions' indices, each followed by that of the function which shares most with the last few.
 * @param {Buffer[]} bodies
 */
function similarTogether(bodies) {
  const runs = holdersOfRuns(bodies);
  const pulls = new Float64Array(bodies.length);
  // A long function shares much with any other, so its length counts against it.
  const weights = runs.map((own) => (own.length + 20) ** -0.5);
  const left = new Set(bodies.keys());
  /** @type {number[]} */
  const order = [];
  while (left.size > 0) {
    let next = order.length;
    if (order.length >= SHORT_INDICES) {
      next = [...left].reduce((best, index) => (pulls[index] > pulls[best] ? index : best));
    }
    left.delete(next);
    order.push(next);
    for (const holders of runs[next].filter(({ length }) => length <= MOST_HOLDERS)) {
      for (const index of holders) pulls[index] += weights[index] / holders.length;
    }
    const fading = Math.exp(-bodies[next].length / FADING_BYTES);
    for (const index of left) pulls[index] *= fading;
  }
  return order;
}

/**
 * A number in LEB128, as WebAssembly writes them.
 * @param {number} number
 * @returns {number[]}
 */
function encoded(number) {
  return number < 128 ? [number] : [(number & 127) | 128, ...encoded(number >> 7)];
}

/** @param {number[] | Buffer} bytes */
function sized(bytes) {
  return [...encoded(bytes.length), ...bytes];
}

/**
 * A section that names each function after its place in `order`.
 * @param {number[]} order
 */
function nameSection(order) {
  const names = Array(order.length);
  order.forEach((index, place) => {
    names[index] = [...encoded(index), ...sized(Buffer.from(`${place}`.padStart(7, "0")))];
  });
  const list = [...encoded(names.length), ...names.flat()];
  return Buffer.from([CUSTOM_SECTION, ...sized([...sized(Buffer.from("name")), FUNCTION_NAMES, ...sized(list)])]);
}

const path = process.argv[2];
fs.appendFileSync(path, nameSection(similarTogether(functionBodies(fs.readFileSync(path)))));
