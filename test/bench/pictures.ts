// How many of a picture's words are read. BENCH_RECEIPTS names a folder of photos, each with its words in NAME.txt.
import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { isPicture } from "../../core/vault/listing.ts";
import { Screen } from "../desktop/screen.ts";
import { pdfOf } from "../support/pdf.ts";
import { pngOf } from "../support/pictures.ts";
import { Sandbox } from "../support/sandbox.ts";
import { note, percentile, report, timeRuns } from "./measure.ts";
import { takeScreenshots } from "./screenshots.ts";

const PDFS = 400;
const ATTACHMENTS = 2000;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A word that is printed twice has to be read twice. */
async function score(box: Sandbox, folder: string, kind: RegExp, name: string, target: number): Promise<void> {
  const files = readdirSync(box.path(folder)).filter((file) => isPicture(file) && kind.test(file));
  let [printed, found, worst] = [0, 0, 1];
  const times = await timeRuns(files.length, async (at) => {
    const path = `${folder}/${files[at]}`;
    const read = wordsOf((await box.run("text", { path })).text);
    const words = wordsOf(box.read(path.replace(/\.\w+$/, ".txt")));
    const hits = words.filter((word) => read.includes(word) && read.splice(read.indexOf(word), 1)).length;
    [printed, found, worst] = [printed + words.length, found + hits, Math.min(worst, hits / words.length)];
  });
  const figure = `${(found / printed).toFixed(3)} of ${printed} in ${files.length} pictures, worst ${worst.toFixed(2)}`;
  report(`Words read, ${name}`, figure, String(target), found / printed >= target);
  note(`Time for one, ${name}`, `${Math.round(percentile(times, 0.5))} ms`);
}

async function measureWords(): Promise<void> {
  const [box, screen] = [await Sandbox.create(), await Screen.start()];
  mkdirSync(box.path("shots"));
  await takeScreenshots(box.path("shots"), { ...box.env, ...screen.env } as Record<string, string>);
  screen.stop();
  for (const scheme of ["light", "dark"]) await score(box, "shots", new RegExp(scheme), `${scheme} screenshots`, 0.95);
  const receipts = process.env.BENCH_RECEIPTS;
  if (receipts) {
    cpSync(receipts, box.path("receipts"), { recursive: true });
    await score(box, "receipts", /./, "receipts", 0.8);
  } else note("Words read, receipts", "not measured: set BENCH_RECEIPTS");
  await box.remove();
}

async function measureScale(): Promise<void> {
  const box = await Sandbox.create();
  for (let at = 0; at < PDFS; at++) box.write(`bills/${at}.pdf`, pdfOf([`Invoice number ${at}`]));
  const [reading = NaN] = await timeRuns(1, () => box.run("index", {}));
  note(`Reading ${PDFS} one-page PDFs`, `${Math.round(reading)} ms`);
  const picture = await pngOf("Pasted picture");
  const entries = Array.from({ length: ATTACHMENTS }, (_, at) => {
    box.write(`data/p${at % 10}/${at}/image.png`, picture);
    return `* Entry ${at} :ATTACH:\n:PROPERTIES:\n:ID: p${at % 10}${at}\n:END:\n[[attachment:image.png]]\n`;
  });
  box.write("pasted.org", entries.join(""));
  await box.run("index", {});
  const times = await timeRuns(5, async (run) => {
    box.write("edited.org", `* Edit ${run}\n`);
    box.memex.events.emit("changed", ["edited.org"]);
    await box.run("search", { query: "pasted", keyword: true });
  });
  note(`A search after an edit, with ${ATTACHMENTS} attached pictures`, `${Math.round(percentile(times, 0.5))} ms`);
  await box.remove();
}

export async function bench(): Promise<void> {
  await measureWords();
  await measureScale();
}
