// Prints what a window has laid out for paper.
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { app, BrowserWindow, dialog, type WebContents } from "electron";
import { errorCode, Problem } from "../core/base/problem.ts";

const LETTER_COUNTRIES = new Set(["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PR"]);
/** Where the last PDF went. */
let folder: string | undefined;

/** Shows the system's dialog. Closing it is no failure. */
export async function printPage(contents: WebContents): Promise<void> {
  const failure = await new Promise<string | null>((resolve) =>
    // With no options at all, Electron shows nothing and never answers where there is no print service.
    contents.print({ printBackground: true }, (printed, reason) => resolve(printed ? null : reason)),
  );
  if (failure !== null && !/cancel/i.test(failure))
    throw new Problem("print-failed", `The note was not printed: ${failure}.`, "Save it as a PDF, and print that.");
}

/** Asks where, and gives that path; null if the user chose none. */
export async function savePageAsPdf(contents: WebContents, title: string): Promise<string | null> {
  const name =
    title
      .replaceAll(/[\p{Cc}\s<>:"/\\|?*]+/gu, " ")
      .replace(/^[ .]+/, "")
      .slice(0, 80)
      .trim() || "Note";
  const { canceled, filePath } = await dialog.showSaveDialog(BrowserWindow.fromWebContents(contents)!, {
    defaultPath: join(folder ?? app.getPath("documents"), `${name}.pdf`),
    filters: [{ name: "PDF", extensions: ["pdf"] }],
    properties: ["createDirectory", "showOverwriteConfirmation"],
  });
  if (canceled) return null;
  // GTK's dialog adds no ending, and lets the name of a note be chosen. It has not asked about this other name.
  const isNamed = /\.pdf$/i.test(filePath);
  const path = isNamed ? filePath : `${filePath}.pdf`;
  const pdf = await contents.printToPDF({
    pageSize: LETTER_COUNTRIES.has(app.getLocaleCountryCode()) ? "Letter" : "A4",
    printBackground: true,
    generateTaggedPDF: true,
    generateDocumentOutline: true,
  });
  try {
    await writeFile(path, pdf, { flag: isNamed ? "w" : "wx" });
  } catch (error) {
    const cause = errorCode(error) === "EEXIST" ? "already exists" : `could not be written (${errorCode(error)})`;
    throw new Problem("print-failed", `${path} ${cause}.`, "Choose another name or folder.");
  }
  folder = dirname(path);
  return path;
}
