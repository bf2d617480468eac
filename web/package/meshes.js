/** STL and binary glTF, as OBJ. Assimp reads them on the desktop, and is too large to download. */
import { TarnError } from "./error.js";

/** @typedef {{name: string, positions: number[], indices: number[]}} Part */

/**
 * What is read here of glTF 2.0.
 * @typedef {object} Gltf
 * @property {string[]} [extensionsRequired]
 * @property {number} [scene]
 * @property {{nodes: number[]}[]} scenes
 * @property {GltfNode[]} nodes
 * @property {{primitives: {mode?: number, indices?: number, attributes: {POSITION: number}}[]}[]} meshes
 * @property {{bufferView: number, byteOffset?: number, componentType: number, count: number}[]} accessors
 * @property {{buffer: number, byteOffset?: number, byteStride?: number}[]} bufferViews
 *
 * @typedef {object} GltfNode
 * @property {string} [name]
 * @property {number} [mesh]
 * @property {number[]} [children]
 * @property {number[]} [matrix]
 * @property {number[]} [translation]
 * @property {number[]} [rotation]
 * @property {number[]} [scale]
 */

const STL_HEADER = 84;
const STL_TRIANGLE = 50;
const GLB_MAGIC = 0x46546c67;
const GLB_JSON_AT = 20;
const TRIANGLES = 4;

/** @type {Record<number, [number, (view: DataView, at: number) => number]>} */
const COMPONENTS = {
  5121: [1, (view, at) => view.getUint8(at)],
  5123: [2, (view, at) => view.getUint16(at, true)],
  5125: [4, (view, at) => view.getUint32(at, true)],
  5126: [4, (view, at) => view.getFloat32(at, true)],
};

/** @param {number} count */
function firstIntegers(count) {
  return Array.from({ length: count }, (_, i) => i);
}

/**
 * @param {ArrayBuffer} bytes
 * @returns {Part[]}
 */
function readStl(bytes) {
  const view = new DataView(bytes);
  const count = bytes.byteLength >= STL_HEADER ? view.getUint32(STL_HEADER - 4, true) : -1;
  const positions = [];
  if (bytes.byteLength === STL_HEADER + STL_TRIANGLE * count) {
    for (let at = STL_HEADER; at < bytes.byteLength; at += STL_TRIANGLE) {
      for (let i = 3; i < 12; i++) positions.push(view.getFloat32(at + 4 * i, true));
    }
  } else {
    for (const match of new TextDecoder().decode(bytes).matchAll(/vertex\s+(\S+)\s+(\S+)\s+(\S+)/g))
      positions.push(...match.slice(1).map(Number));
  }
  return [{ name: "mesh", positions, indices: firstIntegers(positions.length / 3) }];
}

/** @param {GltfNode} node */
function matrixOf({ matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }) {
  if (matrix) return new DOMMatrix(matrix);
  const [x, y, z, w] = rotation;
  const degrees = (360 / Math.PI) * Math.atan2(Math.hypot(x, y, z), w);
  return new DOMMatrix()
    .translate(translation[0], translation[1], translation[2])
    .rotateAxisAngle(x, y, z, degrees)
    .scale(scale[0], scale[1], scale[2]);
}

/**
 * @param {Gltf} gltf
 * @param {DataView} buffer
 * @param {number} index
 * @param {number} width components in an element
 */
function readAccessor(gltf, buffer, index, width) {
  const { bufferView, byteOffset = 0, componentType, count } = gltf.accessors[index];
  const view = gltf.bufferViews[bufferView];
  const [size, read] = COMPONENTS[componentType];
  const values = [];
  for (let i = 0; i < count; i++) {
    const at = (view.byteOffset ?? 0) + byteOffset + i * (view.byteStride || size * width);
    for (let j = 0; j < width; j++) values.push(read(buffer, at + j * size));
  }
  return values;
}

/**
 * @param {Gltf} gltf
 * @param {DataView} buffer
 * @param {number} index
 * @param {DOMMatrix} parent
 * @returns {Part[]}
 */
function readNode(gltf, buffer, index, parent) {
  const node = gltf.nodes[index];
  const matrix = parent.multiply(matrixOf(node));
  const primitives = node.mesh === undefined ? [] : gltf.meshes[node.mesh].primitives;
  const parts = primitives
    .filter(({ mode = TRIANGLES }) => mode === TRIANGLES)
    .map(({ attributes, indices }) => {
      const positions = readAccessor(gltf, buffer, attributes.POSITION, 3);
      for (let i = 0; i < positions.length; i += 3) {
        const [x, y, z] = positions.slice(i, i + 3);
        const moved = matrix.transformPoint({ x, y, z });
        [positions[i], positions[i + 1], positions[i + 2]] = [moved.x, moved.y, moved.z];
      }
      return {
        name: node.name ?? "mesh",
        positions,
        indices:
          indices === undefined
            ? firstIntegers(positions.length / 3)
            : readAccessor(gltf, buffer, indices, 1),
      };
    });
  return parts.concat(...(node.children ?? []).map((i) => readNode(gltf, buffer, i, matrix)));
}

/**
 * @param {ArrayBuffer} bytes
 * @returns {Part[]}
 */
function readGlb(bytes) {
  const view = new DataView(bytes);
  if (view.getUint32(0, true) !== GLB_MAGIC) throw new RangeError("no signature");
  const length = view.getUint32(GLB_JSON_AT - 8, true);
  /** @type {Gltf} */
  const gltf = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, GLB_JSON_AT, length)));
  const packing = gltf.extensionsRequired?.find((name) => /mesh/.test(name));
  if (packing) throw new TarnError("invalid", `needs ${packing}; export it without compression`);
  const buffer = new DataView(bytes, GLB_JSON_AT + length + 8);
  const { nodes } = gltf.scenes[gltf.scene ?? 0];
  return nodes.flatMap((index) => readNode(gltf, buffer, index, new DOMMatrix()));
}

/** @param {Part[]} parts */
function writeObj(parts) {
  const lines = [];
  let first = 1;
  for (const { name, positions, indices } of parts) {
    lines.push(`o ${name.replace(/\s/g, " ")}`);
    for (let i = 0; i < positions.length; i += 3)
      lines.push(
        `v ${positions
          .slice(i, i + 3)
          .map((value) => value.toPrecision(9))
          .join(" ")}`,
      );
    for (let i = 0; i + 2 < indices.length; i += 3)
      lines.push(
        `f ${indices
          .slice(i, i + 3)
          .map((index) => first + index)
          .join(" ")}`,
      );
    first += positions.length / 3;
  }
  return new TextEncoder().encode(`${lines.join("\n")}\n`);
}

/**
 * The name under which the module finds a file.
 * @param {string} name
 */
export function convertedName(name) {
  return name.replace(/\.(stl|glb)$/i, "$&.obj");
}

/**
 * Returns nothing unless the name is a mesh's.
 * @param {string} name
 * @param {ArrayBuffer} bytes
 */
export function convertMesh(name, bytes) {
  if (/\.(gltf|fbx|ply)$/i.test(name))
    throw new TarnError("invalid", `${name} opens only on the desktop; export it as GLB or OBJ`);
  if (convertedName(name) === name) return undefined;
  try {
    const parts = /stl$/i.test(name) ? readStl(bytes) : readGlb(bytes);
    if (parts.some((part) => part.indices.length >= 3)) return writeObj(parts);
  } catch (error) {
    const cause = error instanceof TarnError ? error.message : "is damaged or cut short";
    throw new TarnError("invalid", `${name} ${cause}`);
  }
  throw new TarnError("invalid", `${name} has no triangles`);
}
