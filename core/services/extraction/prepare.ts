// Tesseract was trained on scanned books: dark letters of one size on even paper. This makes a photo or a screenshot so.
import { type Bitmap, scale, withMargin } from "./bitmap.ts";

/** An A4 page at 300 dots an inch. */
const WORKING_PIXELS = 9_000_000;
const MAX_SCALED_PIXELS = 16_000_000;
/** Tesseract's coordinates have 16 bits. */
const MAX_SIDE = 28_000;
const MAX_MARGIN = 600;
const LETTER_HEIGHT = 24;
const MIN_LETTER_HEIGHT = 5;
const MAX_ENLARGEMENT = 4;
/** In levels of grey. What differs less from its background is not measured as a letter. */
const MIN_CONTRAST = 40;
const MIN_LETTERS = 2;
const MIN_TILTED_LETTERS = 12;
/** In radians. */
const [MAX_TILT, TILT_STEP] = [0.75, 0.004];
/** As shares of the letters' contrast. The first takes out grain, and print that shows through from the back. */
const [WHITE_BELOW, BLACK_ABOVE] = [0.12, 0.8];
/** A panel varies by so many levels of grey, covers this share of its box, and is between so many letters high. */
const PANEL = { evenness: 8, fill: 0.55, lowest: 1.4, highest: 15 };
/** As a share of the usual contrast. */
const FAINT = 0.7;

/** A connected patch of ink. */
interface Blob {
  left: number;
  right: number;
  top: number;
  bottom: number;
  contrast: number;
  area: number;
}

/**
 * How far each pixel is from the median of the square around it (Huang's sliding histogram). A median keeps the edges of
 * panels, paper and shadows, so they vanish, and light text on dark comes out the same as dark on light.
 */
function inkOf({ width, height, pixels }: Bitmap, radius: number): Bitmap {
  const [ink, counts] = [new Uint8Array(pixels.length), new Int32Array(256)];
  // Sampling the square's rows keeps the cost the same for any radius.
  const stride = Math.ceil(radius / 6);
  const reach = stride * Math.floor(radius / stride);
  for (let y = 0; y < height; y++) {
    const [first, last] = [Math.max(y % stride, y - reach) * width, Math.min(height - 1, y + reach) * width];
    let [median, below, total] = [0, 0, 0];
    counts.fill(0);
    for (let x = -radius; x < width; x++) {
      for (let at = first + x + radius; x + radius < width && at <= last + x + radius; at += stride * width) {
        counts[pixels[at]!]!++;
        total++;
        below += (pixels[at]! - median) >>> 31;
      }
      for (let at = first + x - radius - 1; x > radius && at <= last + x - radius - 1; at += stride * width) {
        counts[pixels[at]!]!--;
        total--;
        below -= (pixels[at]! - median) >>> 31;
      }
      while (2 * below > total) below -= counts[--median]!;
      while (2 * (below + counts[median]!) <= total) below += counts[median++]!;
      if (x >= 0) ink[y * width + x] = Math.abs(pixels[y * width + x]! - median);
    }
  }
  return { width, height, pixels: ink };
}

/** Measures the patch around `start` in which the levels run from `low` to `high`, and marks it as seen. */
function flood({ width, height, pixels }: Bitmap, seen: Uint8Array, start: number, low: number, high: number): Blob {
  const [blob, stack] = [{ left: width, right: 0, top: height, bottom: 0, contrast: 0, area: 0 }, [start]];
  for (let at = stack.pop(); at !== undefined; at = stack.pop()) {
    if (seen[at] || pixels[at]! < low || pixels[at]! > high) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    blob.left = Math.min(blob.left, x);
    blob.right = Math.max(blob.right, x + 1);
    blob.top = Math.min(blob.top, y);
    blob.bottom = Math.max(blob.bottom, y + 1);
    blob.contrast = Math.max(blob.contrast, pixels[at]!);
    blob.area++;
    seen[at] = 1;
    if (x > 0) stack.push(at - 1);
    if (x < width - 1) stack.push(at + 1);
    if (y > 0) stack.push(at - width);
    if (y < height - 1) stack.push(at + width);
  }
  return blob;
}

function blobsOf(ink: Bitmap, threshold: number): Blob[] {
  const [seen, blobs] = [new Uint8Array(ink.pixels.length), [] as Blob[]];
  for (let start = 0; start < seen.length; start++) {
    const blob = ink.pixels[start]! >= threshold && !seen[start] && flood(ink, seen, start, threshold, 255);
    if (blob && Math.max(heightOf(blob), widthOf(blob)) >= MIN_LETTER_HEIGHT) blobs.push(blob);
  }
  return blobs;
}

function widthOf({ left, right }: Blob): number {
  return right - left;
}

/** The share of its box that it covers. */
function fillOf(blob: Blob): number {
  return blob.area / (widthOf(blob) * heightOf(blob));
}

function heightOf({ top, bottom }: Blob): number {
  return bottom - top;
}

/** The blobs that have one of their own size close on the right, as letters do and specks or grain mostly do not. */
function lettersAmong(blobs: readonly Blob[]): Blob[] {
  const tall = blobs.filter((blob) => heightOf(blob) >= MIN_LETTER_HEIGHT && widthOf(blob) < 8 * heightOf(blob));
  tall.sort((a, b) => a.left - b.left);
  return tall.filter((blob, at) => {
    const height = heightOf(blob);
    for (let next = at + 1; next < tall.length && tall[next]!.left < blob.right + 0.6 * height; next++) {
      const other = tall[next]!;
      const shared = Math.min(blob.bottom, other.bottom) - Math.max(blob.top, other.top);
      if (shared > 0.65 * Math.max(height, heightOf(other))) return true;
    }
    return false;
  });
}

/** The median, in which a blob counts by its size and contrast, so that many faint specks do not outvote the letters. */
function typical(letters: readonly Blob[], measure: (blob: Blob) => number): number {
  const weightOf = (blob: Blob): number => Math.min(heightOf(blob), 30) * blob.contrast ** 2;
  let rest = letters.reduce((sum, blob) => sum + weightOf(blob), 0) / 2;
  const sorted = letters.toSorted((a, b) => measure(a) - measure(b));
  return measure(sorted.find((blob) => (rest -= weightOf(blob)) <= 0) ?? sorted[0]!);
}

function transposed(blob: Blob): Blob {
  return { ...blob, left: blob.top, right: blob.bottom, top: blob.left, bottom: blob.right };
}

/** The angle, clockwise in radians, at which the feet of the letters line up best. */
function tiltOf(letters: readonly Blob[], letterHeight: number): number {
  const sharpness = (angle: number): number => {
    const rows = new Map<number, number>();
    for (const { left, bottom } of letters) {
      const row = Math.round((4 * (bottom - left * Math.tan(angle))) / letterHeight);
      rows.set(row, (rows.get(row) ?? 0) + 1);
    }
    return [...rows].reduce((sum, [row, count]) => sum + count * (count + (rows.get(row + 1) ?? 0)), 0);
  };
  // Most pictures are level, and a few letters line up at any angle by chance.
  let best = { angle: 0, sharpness: 1.1 * sharpness(0) };
  for (let angle = -MAX_TILT; angle <= MAX_TILT && letters.length >= MIN_TILTED_LETTERS; angle += TILT_STEP) {
    const own = sharpness(angle);
    if (own > best.sharpness) best = { angle, sharpness: own };
  }
  return best.angle;
}

function within({ width, height }: Bitmap, pixels: number): number {
  return Math.min(Math.sqrt(pixels / (width * height)), MAX_SIDE / Math.max(width, height));
}

function isPanel({ width, pixels }: Bitmap, patch: Blob & { grey: number }, letterHeight: number): boolean {
  const [letters, third] = [heightOf(patch) / letterHeight, Math.round(widthOf(patch) / 3)];
  if (letters < PANEL.lowest || letters > PANEL.highest || widthOf(patch) < 1.3 * heightOf(patch)) return false;
  // A heavy letter, such as an "m", fills its box as well, but has gaps in its top or its bottom.
  const isUnbroken = (y: number): boolean =>
    pixels
      .subarray(y * width + patch.left + third, y * width + patch.right - third)
      .every((level) => Math.abs(level - patch.grey) <= 3 * PANEL.evenness);
  return fillOf(patch) > PANEL.fill && isUnbroken(patch.top + 1) && isUnbroken(patch.bottom - 2);
}

/**
 * A button or a speech bubble is not much larger than the square, so its ends, or all of it, came out as ink. Each is found
 * from that ink, as a wide patch of one grey, and its letters are then measured against that grey.
 */
function clearPanels(picture: Bitmap, ink: Bitmap, threshold: number, letterHeight: number): void {
  const [{ width, pixels }, seen] = [picture, new Uint8Array(picture.pixels.length)];
  const panels: (Blob & { grey: number })[] = [];
  for (let at = 0; at < pixels.length - 2 * width - 2; at++) {
    const grey = pixels[at]!;
    if (ink.pixels[at]! < threshold || seen[at] || pixels[at + 2] !== grey || pixels[at + 2 * width] !== grey) continue;
    const patch = { ...flood(picture, seen, at, grey - PANEL.evenness, grey + PANEL.evenness), grey };
    if (isPanel(picture, patch, letterHeight)) panels.push(patch);
  }
  // One may lie inside another.
  for (const { left, right, top, bottom, grey } of panels.sort((a, b) => b.area - a.area)) {
    const isOwn = (level: number): boolean => Math.abs(level - grey) <= PANEL.evenness;
    for (let y = Math.max(0, top - 1); y <= bottom && y < picture.height; y++) {
      const from = y * width + Math.max(0, left - 1);
      const row = pixels.subarray(from, y * width + Math.min(width, right + 1));
      const [first, last] = [row.findIndex(isOwn), row.findLastIndex(isOwn)];
      for (const [x, level] of row.entries()) ink.pixels[from + x] = x > first && x < last ? Math.abs(level - grey) : 0;
    }
  }
}

/** Tesseract has one threshold for a page, under which grey captions beside black text would fall. */
function darkenFaint(ink: Bitmap, letters: readonly Blob[], contrast: number): void {
  const [{ width, height, pixels }, before] = [ink, ink.pixels.slice()];
  for (const letter of letters.filter((blob) => blob.contrast < FAINT * contrast)) {
    // The margin takes in its accent, and the last letter of its word.
    const [gain, margin] = [contrast / letter.contrast, heightOf(letter)];
    for (let y = Math.max(0, letter.top - margin); y < Math.min(height, letter.bottom + margin); y++) {
      for (let x = Math.max(0, letter.left - 2 * margin); x < Math.min(width, letter.right + 2 * margin); x++)
        pixels[y * width + x] = Math.max(pixels[y * width + x]!, Math.min(255, before[y * width + x]! * gain));
    }
  }
}

export interface Prepared {
  readonly page: Bitmap;
  /** Its lines seem to run up or down. */
  readonly sideways: boolean;
  /** How far they are turned clockwise besides, in radians. */
  readonly tilt: number;
}

/** Null if nothing in the picture has the look of letters. */
export function prepare(picture: Bitmap): Prepared | null {
  const small = scale(picture, Math.min(1, within(picture, WORKING_PIXELS)));
  const radius = Math.round(Math.max(24, Math.min(small.width, small.height) / 40));
  let ink = inkOf(small, radius);
  const rough = blobsOf(ink, MIN_CONTRAST);
  if (rough.length < MIN_LETTERS) return null;
  const threshold = Math.max(MIN_CONTRAST, 0.4 * typical(rough, ({ contrast }) => contrast));
  const blobs = blobsOf(ink, threshold);
  const [across, down] = [lettersAmong(blobs), lettersAmong(blobs.map(transposed))];
  const sideways = down.length > across.length;
  const letters = sideways ? down : across;
  if (letters.length < MIN_LETTERS) return null;
  const [height, contrast] = [typical(letters, heightOf), typical(letters, (blob) => blob.contrast)];
  // Strokes that fill half the square would be taken for background.
  if (height > radius) ink = inkOf(small, Math.round(1.5 * height));
  if (!sideways) {
    clearPanels(small, ink, threshold, height);
    const faint = lettersAmong(blobsOf(ink, MIN_CONTRAST)).filter((blob) => heightOf(blob) > height / 2);
    darkenFaint(ink, faint, contrast);
  }
  const factor = Math.min(LETTER_HEIGHT / height, MAX_ENLARGEMENT, within(ink, MAX_SCALED_PIXELS));
  const page = scale(ink, factor);
  const [floor, ceiling] = [WHITE_BELOW * contrast, BLACK_ABOVE * contrast];
  const shades = Uint8ClampedArray.from({ length: 256 }, (_, level) => (255 * (ceiling - level)) / (ceiling - floor));
  for (let at = 0; at < page.pixels.length; at++) page.pixels[at] = shades[page.pixels[at]!]!;
  // Tesseract straightens a tilted page within its frame, which would cut off what is near an edge.
  const tilt = tiltOf(letters, height) * (sideways ? -1 : 1);
  const margin = LETTER_HEIGHT + Math.round((Math.abs(tilt) * Math.max(page.width, page.height)) / 2);
  return { page: withMargin(page, Math.min(margin, MAX_MARGIN)), sideways, tilt };
}
