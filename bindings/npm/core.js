// Calls the C interface in the WebAssembly module. The offsets are those of levelloom.h, in which a
// pointer and a size_t take four bytes here.

const ERROR_KINDS = /** @type {const} */ (["invalid", "file", "unmet", "bug"]);
const FILE_BYTES = 12;

export class LevelloomError extends Error {
  /**
   * @param {import("./index.js").ErrorKind} kind
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(kind, message, options) {
    super(message, options);
    this.name = "LevelloomError";
    this.kind = kind;
  }
}

/** @typedef {[name: string, contents: string | Uint8Array][]} Files */

/** One instance of the module. The garbage collector frees it, with all that is in its memory. */
export class Core {
  #exports;
  /** @type {(() => void)[]} */
  #cleanUps = [];
  /** Whether a panic has left the memory in an unknown state. */
  isBroken = false;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = instance.exports;
  }

  /**
   * Runs `work`, and then frees its arguments and what it has borrowed.
   * @template T
   * @param {() => T} work
   */
  scope(work) {
    try {
      return work();
    } finally {
      const cleanUps = this.#cleanUps.splice(0);
      if (!this.isBroken) cleanUps.forEach((cleanUp) => cleanUp());
    }
  }

  /**
   * @param {string} name
   * @param {(number | bigint)[]} values
   * @returns {number}
   */
  #invoke(name, ...values) {
    const run = /** @type {Function} */ (this.#exports[`levelloom_${name}`]);
    try {
      return run(...values) >>> 0;
    } catch (cause) {
      this.isBroken = true;
      const message = `a bug in Levelloom or a lack of memory stopped the work: ${cause}`;
      throw new LevelloomError("bug", message, { cause });
    }
  }

  /**
   * Calls a function that can fail, and throws its error.
   * @param {string} name
   * @param {(number | bigint)[]} values
   */
  call(name, ...values) {
    const error = this.#invoke(name, ...values);
    if (error !== 0) {
      this.#cleanUps.push(() => this.#invoke("error_free", error));
      const kind = ERROR_KINDS[this.word(error) - 1];
      throw new LevelloomError(kind, this.readText(this.word(error + 4)));
    }
  }

  /**
   * Calls a function that gives an object through its last argument.
   * @param {string} name
   * @param {(number | bigint)[]} values
   */
  make(name, ...values) {
    const result = this.#write(new Uint8Array(4));
    this.call(name, ...values, result);
    return this.word(result);
  }

  /**
   * Has an object freed at the end of the scope.
   * @param {"level" | "export"} type
   * @param {number} object
   */
  borrow(type, object) {
    this.#cleanUps.push(() => this.#invoke(`${type}_free`, object));
    return object;
  }

  /** The memory moves when it grows, so no view of it may be kept. */
  get #memory() {
    return /** @type {WebAssembly.Memory} */ (this.#exports.memory).buffer;
  }

  /** @param {number} address */
  word(address) {
    return new DataView(this.#memory).getUint32(address, true);
  }

  /** @param {number} address */
  long(address) {
    return new DataView(this.#memory).getBigUint64(address, true);
  }

  /** @param {number} address */
  readText(address) {
    const bytes = new Uint8Array(this.#memory, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @param {number} address A `levelloom_export`. */
  readFiles(address) {
    return Array.from({ length: this.word(address + 4) }, (_, index) => {
      const file = this.word(address) + index * FILE_BYTES;
      const bytes = new Uint8Array(this.#memory, this.word(file + 4), this.word(file + 8)).slice();
      return { name: this.readText(this.word(file)), bytes };
    });
  }

  /**
   * Copies bytes into the memory, with a NUL after them, until the end of the scope.
   * @param {Uint8Array} bytes
   */
  #write(bytes) {
    const words = Math.floor(bytes.length / 8) + 1;
    const address = this.#invoke("allocate", words);
    this.#cleanUps.push(() => this.#invoke("deallocate", address, words));
    new Uint8Array(this.#memory).set(bytes, address);
    return address;
  }

  /** @param {string} text */
  writeText(text) {
    if (typeof text !== "string" || text.includes("\0")) {
      throw new TypeError(`expected a string with no NUL in it, and found ${JSON.stringify(text)}`);
    }
    return this.#write(encoded(text));
  }

  /** @param {Files} files */
  writeFiles(files) {
    const words = files.flatMap(([name, contents]) => {
      const bytes = typeof contents === "string" ? encoded(contents) : contents;
      return [this.writeText(name), this.#write(bytes), bytes.length];
    });
    return this.#write(new Uint8Array(Uint32Array.from(words).buffer));
  }
}

/** @param {string} text */
function encoded(text) {
  // The encoder would silently put another character in the place of half a surrogate pair.
  if (!text.isWellFormed()) throw new TypeError("the text is not valid Unicode");
  return new TextEncoder().encode(text);
}
