import { createWorker, OEM, PSM, type Worker } from "tesseract.js";
import { packageFile, workerFile } from "../../base/package-files.ts";
import { detectLanguage, likeliestLanguage } from "../../formats/text/detect.ts";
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
/** In points of confidence. */
const BETTER = 3;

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

/** English data reads the other languages well enough to tell which it is, but loses their accents. */
async function inOwnLanguage(page: Prepared, english: Line[]): Promise<{ language: string; lines: Line[] }> {
  const text = textOf(english);
  const detected = OCR_LANGUAGES[detectLanguage(text) ?? ""];
  // A receipt or a label has no sentence to tell it by, so the likeliest other language is tried, and must read better.
  const others = Object.keys(OCR_LANGUAGES).filter((code) => code !== "en");
  const language = detected ?? OCR_LANGUAGES[likeliestLanguage(text, others) ?? ""] ?? "eng";
  const lines = language === "eng" ? english : await recognise(page, language, PSM.SINGLE_BLOCK);
  const isBetter = detected || confidenceOf(lines) > confidenceOf(english) + BETTER;
  return isBetter ? { language, lines } : { language: "eng", lines: english };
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
