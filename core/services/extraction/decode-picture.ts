import decodeJpeg, { init as initJpeg } from "@jsquash/jpeg/decode.js";
import { decode as decodePng, init as initPng } from "@jsquash/png/decode.js";
import decodeWebp, { init as initWebp } from "@jsquash/webp/decode.js";
import { imageMeta } from "image-meta";
import { readAsset } from "./assets.ts";
import { type Bitmap, greyOf, orient } from "./bitmap.ts";

/** It lets in a phone's 64-megapixel mode. */
const MAX_MEGAPIXELS = 70;
const DAMAGED = "is damaged, or of a kind that Memex cannot decode, so its text is not read";

interface Decoded {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray;
}

/** The first two start a new instance for each picture, since one that has met a damaged file is left unusable. */
const DECODERS: Record<string, (bytes: ArrayBuffer) => Promise<Decoded>> = {
  jpg: (bytes) => initJpeg({ wasmBinary: readAsset("mozjpeg_dec.wasm") }).then(() => decodeJpeg(bytes)),
  webp: (bytes) => initWebp({ wasmBinary: readAsset("webp_dec.wasm") }).then(() => decodeWebp(bytes)),
  png: (bytes) => initPng(readAsset("squoosh_png_bg.wasm")).then(() => decodePng(bytes)),
};

function otherFormat(name: string): string {
  return `is in the ${name.toUpperCase()} format, whose text Memex cannot read (it reads JPEG, PNG and WebP)`;
}

/** A picture, upright; or else why not, in words that follow its name. Its content tells its format, whatever its name says. */
export async function decodePicture(bytes: Buffer, extension: string): Promise<Bitmap | string> {
  const header = await Promise.resolve(bytes)
    .then(imageMeta)
    .catch(() => null);
  if (!header) return /^(?:jpe?g|png|webp)$/i.test(extension) ? DAMAGED : otherFormat(extension);
  const { type = extension, width, height, orientation = 1 } = header;
  const decode = DECODERS[type];
  if (!decode) return otherFormat(type);
  if (width * height > MAX_MEGAPIXELS * 1e6)
    return `has ${width} × ${height} pixels, over the limit of ${MAX_MEGAPIXELS} million, so its text is not read`;
  const decoded = await decode(new Uint8Array(bytes).buffer).catch(() => null);
  return decoded ? orient(greyOf(decoded.width, decoded.height, decoded.data), orientation) : DAMAGED;
}
