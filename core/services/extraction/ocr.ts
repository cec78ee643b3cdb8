import { createWorker, OEM, PSM, type Worker } from "tesseract.js";
import { packageFile, workerFile } from "../../base/package-files.ts";
import { detectLanguage, rankLanguages } from "../../formats/text/detect.ts";
import { ASSETS } from "./assets.ts";
import { type Bitmap, orient, scale, toPgm } from "./bitmap.ts";
import { OCR_LANGUAGES } from "./languages.ts";
import {
  believed,
  confidenceOf,
  crossesColumns,
  type Line,
  linesOf,
  merged,
  scoreOf,
  sureShare,
  textOf,
  titleOf,
} from "./ocr-lines.ts";
import { prepare, type Prepared } from "./prepare.ts";

/** Shares of letters read with confidence: the right way up, and too well to try another layout. */
const UPRIGHT = 0.5;
const CLEAN = 0.9;
/** In letters. */
const FULL_PAGE = 1500;
/** Exif orientations to try. A scan or a photo taken from above often has none, or a wrong one. */
const TURNS = { level: [1, 3], sideways: [6, 8, 1] };
const SIGN_WIDTH = 300;
/** In points of confidence: a lead that is more than chance, and a reading too good to try another language. */
const [LEAD, WELL_READ] = [3, 90];
/** In characters. A longer text shows its language, and costs too much to read in each. */
const SHORT_TEXT = 400;

let engine: { worker: Worker; language: string } | undefined;

async function workerFor(language: string): Promise<Worker> {
  // With a local `langPath` nothing is downloaded, and with no cache nothing is written to the working directory.
  const options = { workerPath: workerFile("tesseract"), langPath: packageFile(ASSETS), cacheMethod: "none" };
  engine ??= { worker: await createWorker(language, OEM.LSTM_ONLY, options), language };
  if (engine.language !== language) await engine.worker.reinitialize(language);
  engine.language = language;
  return engine.worker;
}

async function recognise({ page, tilt }: Prepared, language: string, layout: PSM): Promise<Line[]> {
  const worker = await workerFor(language);
  await worker.setParameters({ tessedit_pageseg_mode: layout, user_defined_dpi: "300", tessedit_do_invert: "0" });
  const { data } = await worker.recognize(toPgm(page), { rotateRadians: -tilt }, { text: false, blocks: true });
  return linesOf(data);
}

async function readUpright(prepared: Prepared): Promise<{ page: Prepared; lines: Line[] }> {
  let best = { page: prepared, lines: [] as Line[] };
  for (const turn of prepared.sideways ? TURNS.sideways : TURNS.level) {
    const turned = { ...prepared, page: orient(prepared.page, turn) };
    const lines = await recognise(turned, "eng", PSM.SINGLE_BLOCK);
    if (scoreOf(lines) > scoreOf(best.lines)) best = { page: turned, lines };
    if (scoreOf(lines) > 0 && sureShare(lines) >= UPRIGHT) break;
  }
  return best;
}

/**
 * English data loses the accents of the other languages, but mostly reads prose well enough to tell which it is. A
 * receipt or a label may not show it, and is read in one after another.
 */
async function inOwnLanguage(page: Prepared, english: Line[]): Promise<{ language: string; lines: Line[] }> {
  let best = { language: "eng", lines: english };
  const text = textOf(english);
  const detected = detectLanguage(text) ?? "";
  if (detected === "en") return best;
  const others = rankLanguages(text, Object.keys(OCR_LANGUAGES)).filter((code) => code !== "en");
  const codes = others.includes(detected) ? [...new Set([detected, ...others])] : others;
  for (const code of text.length < SHORT_TEXT ? codes : codes.slice(0, 1)) {
    if (code !== detected && confidenceOf(best.lines) >= WELL_READ) break;
    const language = OCR_LANGUAGES[code]!;
    const lines = await recognise(page, language, PSM.SINGLE_BLOCK);
    const lead = confidenceOf(lines) - confidenceOf(best.lines);
    if (lead > (code === detected ? -LEAD : LEAD)) best = { language, lines };
  }
  return best;
}

async function readLines(picture: Bitmap): Promise<Line[]> {
  const prepared = prepare(picture);
  if (!prepared) return [];
  const upright = await readUpright(prepared);
  if (upright.lines.length === 0) return [];
  const { language, lines: rows } = await inOwnLanguage(upright.page, upright.lines);
  let lines = rows;
  // Tesseract's own layout follows columns, but it parts a receipt's prices from their items.
  if (crossesColumns(lines)) {
    const laidOut = await recognise(upright.page, language, PSM.AUTO);
    if (scoreOf(laidOut) > 0.9 * scoreOf(lines)) lines = laidOut;
  }
  // Both miss what stands apart, or has another size, as much in a screenshot does.
  if (scoreOf(lines) < FULL_PAGE || sureShare(lines) < CLEAN)
    lines = merged(lines, await recognise(upright.page, language, PSM.SPARSE_TEXT));
  return believed(lines);
}

/** The printed text of a picture, a line for each line, and a title for it. Both are empty if it has none. */
export async function readPrint(picture: Bitmap): Promise<{ text: string; title: string }> {
  let lines = await readLines(picture);
  // The letters of a sign can be so large that they pass for background.
  const reduction = Math.min(0.25, SIGN_WIDTH / Math.max(picture.width, picture.height));
  if (lines.length === 0) lines = await readLines(scale(picture, reduction));
  return { text: textOf(lines), title: titleOf(lines) };
}
