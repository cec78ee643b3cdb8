/** Grey pixels, a byte each, row by row. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
}

/** What is transparent is laid on white, or on black where all that shows is light. */
export function greyOf(width: number, height: number, rgba: Uint8ClampedArray): Bitmap {
  const pixels = new Uint8Array(width * height);
  let [light, opacity] = [0, 0];
  for (let at = 0; at < pixels.length; at++) {
    pixels[at] = (77 * rgba[4 * at]! + 150 * rgba[4 * at + 1]! + 29 * rgba[4 * at + 2]!) >> 8;
    light += pixels[at]! * rgba[4 * at + 3]!;
    opacity += rgba[4 * at + 3]!;
  }
  const ground = light > 160 * opacity ? 0 : 255;
  for (let at = 0; at < pixels.length; at++) {
    const alpha = rgba[4 * at + 3]!;
    if (alpha < 255) pixels[at] = (pixels[at]! * alpha + ground * (255 - alpha)) / 255;
  }
  return { width, height, pixels };
}

/** Turns a picture upright by its Exif orientation, 1 to 8. 6 is a quarter turn clockwise, 3 a half, and 8 three. */
export function orient(bitmap: Bitmap, orientation: number): Bitmap {
  if (!(orientation >= 2 && orientation <= 8)) return bitmap;
  const [width, height] = orientation > 4 ? [bitmap.height, bitmap.width] : [bitmap.width, bitmap.height];
  const [flipsX, flipsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const origin = (flipsX ? bitmap.width - 1 : 0) + (flipsY ? bitmap.width * (bitmap.height - 1) : 0);
  const steps = [flipsX ? -1 : 1, flipsY ? -bitmap.width : bitmap.width];
  const [across = 0, down = 0] = orientation > 4 ? steps.reverse() : steps;
  const pixels = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels[y * width + x] = bitmap.pixels[origin + x * across + y * down]!;
  }
  return { width, height, pixels };
}

function catmullRom(distance: number): number {
  const x = Math.abs(distance);
  return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

/** Resamples each row to `length` pixels and writes it as a column, so that doing it twice scales both ways. */
function resampleRows({ width, height, pixels }: Bitmap, length: number): Bitmap {
  const [step, result] = [width / length, new Uint8ClampedArray(length * height)];
  const spread = Math.max(1, step);
  const taps = Math.min(width, Math.ceil(4 * spread));
  const [starts, weights] = [new Int32Array(length), new Float32Array(length * taps)];
  for (let x = 0; x < length; x++) {
    const centre = (x + 0.5) * step - 0.5;
    starts[x] = Math.max(0, Math.min(width - taps, Math.ceil(centre - 2 * spread)));
    const own = Array.from({ length: taps }, (_, tap) => catmullRom((starts[x]! + tap - centre) / spread));
    const sum = own.reduce((a, b) => a + b);
    for (const [tap, weight] of own.entries()) weights[x * taps + tap] = weight / sum;
  }
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < length; x++) {
      let value = 0;
      const from = y * width + starts[x]!;
      for (let tap = 0; tap < taps; tap++) value += pixels[from + tap]! * weights[x * taps + tap]!;
      result[x * height + y] = value;
    }
  }
  return { width: height, height: length, pixels: new Uint8Array(result.buffer) };
}

export function scale(bitmap: Bitmap, factor: number): Bitmap {
  if (factor === 1) return bitmap;
  const scaled = (length: number): number => Math.max(1, Math.round(length * factor));
  return resampleRows(resampleRows(bitmap, scaled(bitmap.width)), scaled(bitmap.height));
}

export function withMargin({ width, height, pixels }: Bitmap, margin: number): Bitmap {
  const wider = width + 2 * margin;
  const framed = new Uint8Array(wider * (height + 2 * margin)).fill(255);
  for (let y = 0; y < height; y++)
    framed.set(pixels.subarray(y * width, (y + 1) * width), (y + margin) * wider + margin);
  return { width: wider, height: height + 2 * margin, pixels: framed };
}

/** As a binary PGM file, which Tesseract reads with no decoding. */
export function toPgm({ width, height, pixels }: Bitmap): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
}
