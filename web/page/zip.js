/** Zip files, as in PKWARE's APPNOTE. They are written with no compression. */

const FILE_HEADER = 0x04034b50;
const DIRECTORY_ENTRY = 0x02014b50;
const DIRECTORY_END = 0x06054b50;
const HEADER_SIZE = 30;
const VERSION = 20;
const MADE_ON_UNIX = 0x300; /* Info-ZIP takes the names of any other to be in a DOS code page */
const PLAIN_FILE = 0o100644 << 16;
const NAMES_IN_UTF8 = 0x800;
const FIRST_DAY = 0x21; /* 1 January 1980 */

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  return ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), ~0);
}

/** @type {(size: number) => (...values: number[]) => number[]} */
const littleEndian =
  (size) =>
  (...values) =>
    values.flatMap((value) => Array.from({ length: size }, (_, i) => (value >>> (8 * i)) & 255));
const shorts = littleEndian(2);
const longs = littleEndian(4);

/** @param {File[]} files */
export async function zip(files) {
  const parts = [];
  const directory = [];
  let offset = 0;
  for (const file of files) {
    const name = new TextEncoder().encode(file.name);
    const facts = [
      ...shorts(VERSION, NAMES_IN_UTF8, 0, 0, FIRST_DAY),
      ...longs(crc32(new Uint8Array(await file.arrayBuffer())), file.size, file.size),
      ...shorts(name.length, 0),
    ];
    const header = new Uint8Array([...longs(FILE_HEADER), ...facts, ...name]);
    directory.push(...longs(DIRECTORY_ENTRY), ...shorts(MADE_ON_UNIX | VERSION), ...facts);
    directory.push(...shorts(0, 0, 0), ...longs(PLAIN_FILE, offset), ...name);
    parts.push(header, file);
    offset += header.length + file.size;
  }
  const end = [
    ...longs(DIRECTORY_END),
    ...shorts(0, 0, files.length, files.length),
    ...longs(directory.length, offset),
    ...shorts(0),
  ];
  return new Blob([...parts, new Uint8Array([...directory, ...end])], { type: "application/zip" });
}

/**
 * Reads what `zip` wrote.
 * @param {File} archive
 */
export async function unzip(archive) {
  const files = [];
  for (let at = 0; ;) {
    const header = new DataView(await archive.slice(at, at + HEADER_SIZE).arrayBuffer());
    const kind = header.byteLength === HEADER_SIZE ? header.getUint32(0, true) : 0;
    if (kind === DIRECTORY_ENTRY && files.length > 0) return files;
    if (kind !== FILE_HEADER || header.getUint16(8, true) !== 0)
      throw new Error(
        `${archive.name} is not as this page saved it. Unzip it, and choose all its files.`,
      );
    const nameEnd = at + HEADER_SIZE + header.getUint16(26, true);
    const name = await archive.slice(at + HEADER_SIZE, nameEnd).text();
    const start = nameEnd + header.getUint16(28, true);
    at = start + header.getUint32(18, true);
    files.push(new File([archive.slice(start, at)], name));
  }
}
