/** The caller's files, in the module's file system. They are kept here too, for a new module. */
import { TarnError } from "./error.js";
import { convertMesh } from "./meshes.js";
import { convertPicture } from "./pictures.js";
import { download } from "./runtime.js";

/** @import { FileSystem } from "./core.js" */

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

export const FOLDER = "/files/";
const SET_ASIDE = "/replaced/";
const LARGEST_FILE_MB = 256;

/**
 * @param {string} name
 * @param {Blob} blob
 */
export async function readBytes(name, blob) {
  if (blob.size > LARGEST_FILE_MB << 20)
    throw new TarnError("invalid", `${name} is larger than the limit of ${LARGEST_FILE_MB} MiB`);
  const buffer = await blob.arrayBuffer().catch(() => {
    throw new TarnError("invalid", `cannot read ${name}`);
  });
  return new Uint8Array(buffer);
}

/**
 * Reads a file into a form that the module reads.
 * @param {string} name
 * @param {Blob | string} source itself, or its URL
 */
export async function readFile(name, source) {
  const bytes = await readBytes(name, source instanceof Blob ? source : await download(source));
  if (/\.(ini|obj|hdr|tga)$/i.test(name)) return bytes;
  return convertMesh(name, bytes.buffer) ?? (await convertPicture(name, bytes));
}

export class Folder {
  /** @type {Files} */
  files = new Map();
  #system;

  /**
   * @param {FileSystem} system
   * @param {Files} files
   */
  constructor(system, files) {
    this.#system = system;
    system.mkdir(FOLDER);
    system.mkdir(SET_ASIDE);
    system.chdir(FOLDER);
    /* A link could name these as pictures, and they never end. */
    for (const device of ["random", "urandom", "stdin", "tty"]) system.unlink(`/dev/${device}`);
    for (const [name, bytes] of files) this.#write(name, bytes);
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  #write(name, bytes) {
    this.#system.writeFile(FOLDER + name, bytes);
    this.files.set(name, bytes);
  }

  /** @param {string} name */
  #remove(name) {
    this.#system.unlink(FOLDER + name);
    this.files.delete(name);
  }

  /**
   * Has the files there for `use`. If that fails, those that they replaced are put back as they
   * were, since the toy would restart a scene whose file had a new date.
   * @param {Files} added
   * @param {() => Promise<string[]>} use it returns the names that are still needed
   */
  async offer(added, use) {
    const before = new Map(this.files);
    const replaced = [...added.keys()].filter((name) => before.has(name));
    for (const name of added.keys()) {
      if (!/^[^/\0]{1,255}$/.test(name) || /^\.\.?$/.test(name))
        throw new TarnError("invalid", `'${name}' is not a file's name: it may have no folder`);
    }
    for (const name of replaced) this.#system.rename(FOLDER + name, SET_ASIDE + name);
    for (const [name, bytes] of added) this.#write(name, bytes);
    try {
      const needed = await use();
      for (const name of replaced) this.#system.unlink(SET_ASIDE + name);
      for (const name of this.files.keys()) if (!needed.includes(name)) this.#remove(name);
    } catch (error) {
      for (const name of added.keys()) this.#remove(name);
      for (const name of replaced) this.#system.rename(SET_ASIDE + name, FOLDER + name);
      this.files = before;
      throw error;
    }
  }
}
