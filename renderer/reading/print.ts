// Prints a note, or saves it as a PDF: the window draws it whole for paper, and Chromium does the rest.
import { flushSync, mount, unmount } from "svelte";
import { shortPath } from "../ui/app.svelte.ts";
import { call } from "../ui/bridge.ts";
import { say } from "../ui/toast.svelte.ts";
import type { NoteDocument } from "./document.ts";
import Paper from "./Paper.svelte";
import type { Shown } from "./read-source.ts";

const LOAD_TIMEOUT_MS = 30_000;
let isPrinting = false;

function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 30));
}

/** Maths, colours, embedded notes, pictures and fonts all load on first use. */
async function loaded(paper: Element): Promise<void> {
  const deadline = Date.now() + LOAD_TIMEOUT_MS;
  const isLoading = (): boolean =>
    paper.querySelector("[aria-busy=true]") !== null || [...paper.querySelectorAll("img")].some((img) => !img.complete);
  do await pause();
  while (isLoading() && Date.now() < deadline);
  // Layout is what asks for the fonts.
  paper.getBoundingClientRect();
  await document.fonts.ready;
}

/** What would scroll sideways on a screen is made smaller, since paper would cut it off. */
function fitToPage(paper: Element): void {
  const scales = [...paper.querySelectorAll<HTMLElement>(".table, .maths.display")].map(
    (box) => [box.firstElementChild as HTMLElement | null, box.clientWidth / box.scrollWidth] as const,
  );
  for (const [content, scale] of scales) if (content && scale < 1) content.style.zoom = String(scale * 0.97);
}

async function onPaper(shown: Shown, note: NoteDocument, title: string, print: () => Promise<void>): Promise<void> {
  if (isPrinting) return;
  isPrinting = true;
  const windowTitle = document.title;
  let paper: object | undefined;
  try {
    if (note.isLong) say({ text: "Laying out the pages…" });
    await pause();
    paper = mount(Paper, { target: document.body, props: { shown, note, title } });
    flushSync();
    const element = document.querySelector("body > .paper")!;
    await loaded(element);
    fitToPage(element);
    // It becomes the title of the PDF and of the print job.
    document.title = title;
    await print();
  } finally {
    document.title = windowTitle;
    if (paper) await unmount(paper);
    isPrinting = false;
  }
}

export function printNote(shown: Shown, note: NoteDocument, title: string): Promise<void> {
  return onPaper(shown, note, title, () => call("page print", {}));
}

export function saveAsPdf(shown: Shown, note: NoteDocument, title: string): Promise<void> {
  return onPaper(shown, note, title, async () => {
    const path = await call("page save pdf", { title });
    say(path === null ? null : { text: `Saved ${shortPath(path)}.` });
  });
}
