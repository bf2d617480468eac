/** Pictures are decoded by the browser, which knows WebP, AVIF and colour profiles. */
import { TarnError } from "./error.js";

const LARGEST_SIDE = 4096;
const PNG = [0x89, 0x50, 0x4e, 0x47];
const JPEG = [0xff, 0xd8];
const PNG_DEPTH_AT = 24;

/**
 * @param {Uint8Array} bytes
 * @param {number[]} signature
 */
function startsWith(bytes, signature) {
  return signature.every((byte, i) => bytes[i] === byte);
}

/**
 * As an upright sRGB PNG. One of 16 bits stays as it is, since a height map needs them.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export async function convertPicture(name, bytes) {
  if (startsWith(bytes, PNG) && bytes[PNG_DEPTH_AT] === 16) return bytes;
  const bitmap = await createImageBitmap(new Blob([bytes])).catch(() => {
    throw new TarnError(
      "invalid",
      `${name} is not a picture that this browser reads, a mesh (OBJ, STL, GLB), ` +
        "a panorama (.hdr) or a scene (.ini)",
    );
  });
  const isPlain = startsWith(bytes, PNG) || startsWith(bytes, JPEG);
  const head = new TextDecoder("latin1").decode(bytes.subarray(0, 1 << 18));
  const scale = Math.min(1, LARGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  if (isPlain && scale === 1 && !/iCCP|cICP|ICC_PROFILE/.test(head)) {
    bitmap.close();
    return bytes;
  }
  const canvas = new OffscreenCanvas(
    Math.ceil(scale * bitmap.width),
    Math.ceil(scale * bitmap.height),
  );
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new TarnError("failed", `there is no memory to convert ${name}`);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
