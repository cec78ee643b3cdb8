// Pictures of text, made on the spot. PDFium draws them with its own fonts, so they are the same on every system.
import { readFileSync } from "node:fs";
import encodeJpeg, { init as initJpeg } from "@jsquash/jpeg/encode.js";
import encodePng, { init as initPng } from "@jsquash/png/encode.js";
import encodeWebp, { init as initWebp } from "@jsquash/webp/encode.js";
import { packageFile } from "../../core/base/package-files.ts";
import type { Bitmap } from "../../core/services/extraction/bitmap.ts";
import { Pdf } from "../../core/services/extraction/pdf.ts";
import { pdfFrom, pdfPage, pdfStream } from "./pdf.ts";

function wasm(path: string): Buffer<ArrayBuffer> {
  return readFileSync(packageFile(`node_modules/@jsquash/${path}.wasm`));
}

/** The first line is a little larger, as a heading is. `tilt` is anticlockwise, in radians. */
export async function printed(lines: readonly string[], { dark = false, tilt = 0 } = {}): Promise<Bitmap> {
  const [sine, cosine, top] = [Math.sin(tilt), Math.cos(tilt), 11 + 9 * lines.length];
  const height = top + 5 + Math.round(100 * sine);
  const text = lines.map((line, at) => `/F1 ${at === 0 ? 7 : 5} Tf 0 -9 Td (${line}) Tj`).join(" ");
  const colours = dark ? `0.12 g 0 0 200 ${height} re f 0.85 g` : "";
  const pdf = await Pdf.open(
    pdfPage(`${colours} BT ${cosine} ${sine} ${-sine} ${cosine} 8 ${top} Tm ${text} ET`, { size: `200 ${height}` }),
  );
  if (typeof pdf === "string") throw new Error(pdf);
  const bitmap = pdf.draw(0);
  pdf.close();
  return bitmap;
}

function imageData({ width, height, pixels }: Bitmap): any {
  const data = new Uint8ClampedArray(4 * pixels.length).map((_, at) => (at % 4 === 3 ? 255 : pixels[at >> 2]!));
  return { width, height, data };
}

export async function asPng(bitmap: Bitmap): Promise<Buffer> {
  await initPng(wasm("png/codec/pkg/squoosh_png_bg"));
  return Buffer.from(await encodePng(imageData(bitmap)));
}

export async function asWebp(bitmap: Bitmap): Promise<Buffer> {
  await initWebp({ wasmBinary: wasm("webp/codec/enc/webp_enc_simd") });
  return Buffer.from(await encodeWebp(imageData(bitmap)));
}

/** The Exif block is little-endian, as Samsung's and most cameras' are. */
export async function asJpeg(bitmap: Bitmap, orientation?: number): Promise<Buffer> {
  await initJpeg({ wasmBinary: wasm("jpeg/codec/enc/mozjpeg_enc") });
  const jpeg = Buffer.from(await encodeJpeg(imageData(bitmap)));
  if (!orientation) return jpeg;
  const exif = `ffe1 0022 457869660000 49492a00 08000000 0100 1201 0300 01000000 0${orientation}000000 00000000`;
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif.replaceAll(" ", ""), "hex"), jpeg.subarray(2)]);
}

export async function pngOf(...lines: string[]): Promise<Buffer> {
  return asPng(await printed(lines));
}

/** A PDF in which each page is a JPEG, under a line of real text such as scanner apps add. */
export async function scanOf(pages: readonly Bitmap[], stamp = ""): Promise<Buffer> {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 3 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
  ];
  for (const page of pages) {
    const [at, width, height] = [objects.length + 1, page.width / 4, page.height / 4];
    const resources = `/Font << /F1 3 0 R >> /XObject << /Scan ${at + 2} 0 R >>`;
    objects.push(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${width} ${height}] /Resources << ${resources} >> /Contents ${at + 1} 0 R >>`,
      pdfStream(`q ${width} 0 0 ${height} 0 0 cm /Scan Do Q BT /F1 5 Tf 8 2 Td (${stamp}) Tj ET`),
      pdfStream(
        (await asJpeg(page)).toString("latin1"),
        `/Subtype /Image /Width ${page.width} /Height ${page.height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode`,
      ),
    );
  }
  return pdfFrom(objects);
}

/** The first boxes of an iPhone's photo, and no picture. */
export const HEIC = Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic\0\0\0\x0cmeta\0\0\0\0\0\0\0\x0cmdat1234", "latin1");
