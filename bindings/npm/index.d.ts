import type { LevelJson } from "./level.js";

export type * from "./level.js";

/** `unmet` means that no attempt met the project's requirements, and `bug` that Levelloom failed. */
export type ErrorKind = "invalid" | "file" | "unmet" | "bug";

/** Its message names the cause and the place, as the command line does. */
export class LevelloomError extends Error {
  private constructor();
  readonly kind: ErrorKind;
}

/** The contents of a file. */
export type Contents = string | Uint8Array | ArrayBuffer;

/** Which level to generate. What is left out is as the project was saved. */
/** The levels that a world has for one seed, and the ways between them. */
export interface WorldPlan {
  /** The id of the level with the start. */
  start: string;
  levels: { id: string; stack: string; holds: string[] }[];
  /** `door` is `open`, `lock`, `pit` and so on, and stands in the level `from`. */
  links: { from: string; to: string; door: string; needs: string }[];
}

export interface LevelOptions {
  /** From 0 to 2 ** 64 - 1. A number must be a safe integer. */
  seed?: bigint | number | string;
  /** The floor number, from 1. */
  depth?: number;
}

export interface Level extends LevelJson {
  /** What its passes could not do, and why it is not solvable or can strand a player, if so. */
  warnings: string[];
}

export interface ExportedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/**
 * Compiles the WebAssembly module. The first project does that by itself, from the file beside this
 * package's code, so call it only if you serve `levelloom/levelloom.wasm` from somewhere else.
 */
export function init(module?: BufferSource | WebAssembly.Module): Promise<void>;

/** A recipe for levels. There is nothing to free. */
export class Project {
  private constructor();

  /** A built-in sample, such as `crypt`. */
  static sample(name: string): Promise<Project>;

  /**
   * Reads what `levelloom bundle` wrote, or a project file. `name` is its path, for messages and for
   * the paths in it, and `files` has whatever a project file links, by path.
   */
  static load(
    contents: Contents,
    options?: { name?: string; files?: Record<string, Contents> },
  ): Promise<Project>;

  /** The seed that it was saved with. */
  readonly seed: bigint;
  /** The floor number that it was saved with. */
  readonly depth: number;
  readonly floors: number;

  /** Sets a parameter of a pass, as in `set("rooms.count", "(4, 9)")`. An error changes nothing. */
  set(name: string, value: string | number | boolean): void;

  /** Sets one of the project's variables, as in `setVariable("wealth", 10)`. An error changes nothing. */
  setVariable(name: string, value: string | number | boolean): void;

  /** Sets the size in cells. */
  setSize(width: number, height: number): void;

  /** Chooses the level of a world that is generated next, such as `mine.2`, or with an empty id the whole world. */
  setLevel(id: string): void;

  /** The levels and the links that a world has for a seed. No level is generated for it. */
  plan(options?: LevelOptions): WorldPlan;

  /** Generates a level. Of a world, choose one first; `export("world.json")` gives the whole. */
  generate(options?: LevelOptions): Level;

  /**
   * Generates a level, and exports it in the format of the name's extension. The first file has that
   * name, and any others are images that were built in or drawn for it. `level.tmj` has the autotiled
   * layers, which Phaser loads. It names an image of your own by its path, so serve that with the game.
   */
  export(name: string, options?: LevelOptions): ExportedFile[];
}
