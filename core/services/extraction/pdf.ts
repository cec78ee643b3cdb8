// PDFium has the standard CJK character maps built in, and draws a scan in any of its compressions with no canvas.
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { readAsset } from "./assets.ts";
import type { Bitmap } from "./bitmap.ts";
import { type Box, joinAccents } from "./pdf-accents.ts";

// From PDFium's public headers.
const PASSWORD_ERROR = 4;
const OBJECT = { text: 1, image: 3, form: 5 };
const ANNOTATION = { link: 2, popup: 16, widget: 20, hidden: 2 };
const FIELD = { comboBox: 4, listBox: 5, text: 6, password: 1 << 13 };
const GREY_BITMAP = 1;
const DRAW_ANNOTATIONS = 1;

/** A scanner's stamp or a page number is shorter than this, and so may be all the text that a scan has. */
const STAMP_LENGTH = 300;
const SCAN_SHARE = 0.1;
/** So many shapes on a page with no text may be its letters, drawn as outlines. */
const OUTLINES = 20;
const DOTS_A_POINT = 300 / 72;
const MAX_DRAWN_PIXELS = 9_000_000;

type Pdfium = WrappedPdfiumModule & { pdfium: Record<"HEAPU8", Uint8Array<ArrayBuffer>> };

let loading: Promise<Pdfium> | undefined;

async function load(): Promise<Pdfium> {
  const library = await init({ wasmBinary: readAsset("pdfium.wasm") });
  library.PDFiumExt_Init();
  return library as Pdfium;
}

function tidy(text: string): string {
  return (
    text
      // PDFium marks the hyphen of a word that is broken at the end of a line.
      .replaceAll(/(?<=\p{Ll})\p{Cc}(?<![\t\r\n])(?=\p{Ll})|(?<=\p{Ll})-\r?\n(?=\p{Ll})|\u00AD/gu, "")
      .replaceAll("\u0002", "-")
      .split(/[\r\n]+/)
      .map((line) => line.replaceAll(/[\s\p{Cc}\uFFFE]+/gu, " ").trim())
      .filter(Boolean)
      .join("\n")
      .replaceAll(/[\uFB00-\uFB06\u2F00-\u2FD5]/g, (form) => form.normalize("NFKC"))
  );
}

/** A font with no map to Unicode gives symbols in place of its letters. */
function isGarbled(text: string): boolean {
  return text.replaceAll(/[^\p{Co}\p{Cc}\uFFFD]|\s/gu, "").length > text.length / 4;
}

export class Pdf {
  readonly pageCount: number;
  private readonly library: Pdfium;
  private readonly data: number;
  private readonly document: number;
  private readonly formInfo: number;
  private readonly form: number;
  /** Room for the four numbers of a box. */
  private readonly scratch: number;

  private constructor(library: Pdfium, data: number, document: number) {
    this.library = library;
    this.data = data;
    this.document = document;
    this.pageCount = library.FPDF_GetPageCount(document);
    this.formInfo = library.PDFiumExt_OpenFormFillInfo();
    this.form = library.PDFiumExt_InitFormFillEnvironment(document, this.formInfo);
    this.scratch = library.pdfium.wasmExports.malloc(32);
  }

  static async open(bytes: Uint8Array): Promise<Pdf | "locked" | "damaged"> {
    const library = await (loading ??= load());
    const data = library.pdfium.wasmExports.malloc(bytes.length);
    library.pdfium.HEAPU8.set(bytes, data);
    const document = library.FPDF_LoadMemDocument(data, bytes.length, "");
    if (document) return new Pdf(library, data, document);
    library.pdfium.wasmExports.free(data);
    return library.FPDF_GetLastError() === PASSWORD_ERROR ? "locked" : "damaged";
  }

  /** A page's own text, then what was filled in or noted on it; and whether it has to be read as a picture. From 0. */
  read(index: number): { text: string; isScan: boolean } {
    const page = this.library.FPDF_LoadPage(this.document, index);
    if (!page) return { text: "", isScan: false };
    const printed = this.printedText(page);
    const own = isGarbled(printed) ? "" : tidy(printed);
    const isScan = isGarbled(printed) || (own.length < STAMP_LENGTH && this.showsPicture(page, own === ""));
    const text = [own, ...this.annotations(page).map(tidy)].filter(Boolean).join("\n");
    this.library.FPDF_ClosePage(page);
    return { text, isScan };
  }

  draw(index: number): Bitmap {
    const { library } = this;
    const page = library.FPDF_LoadPage(this.document, index);
    const [across, down] = [library.FPDF_GetPageWidthF(page), library.FPDF_GetPageHeightF(page)];
    const scale = Math.min(DOTS_A_POINT, Math.sqrt(MAX_DRAWN_PIXELS / (across * down)));
    // Rows then need no padding.
    const [width, height] = [4 * Math.ceil((across * scale) / 4), Math.ceil(down * scale)];
    const bitmap = library.FPDFBitmap_CreateEx(width, height, GREY_BITMAP, 0, 0);
    library.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xff_ff_ff_ff);
    library.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, DRAW_ANNOTATIONS);
    const start = library.FPDFBitmap_GetBuffer(bitmap);
    const pixels = library.pdfium.HEAPU8.slice(start, start + width * height);
    library.FPDFBitmap_Destroy(bitmap);
    library.FPDF_ClosePage(page);
    return { width, height, pixels };
  }

  close(): void {
    const { library } = this;
    library.PDFiumExt_ExitFormFillEnvironment(this.form);
    library.PDFiumExt_CloseFormFillInfo(this.formInfo);
    library.FPDF_CloseDocument(this.document);
    library.pdfium.wasmExports.free(this.data);
    library.pdfium.wasmExports.free(this.scratch);
  }

  private printedText(page: number): string {
    const { library, scratch } = this;
    const text = library.FPDFText_LoadPage(page);
    const characters = Array.from({ length: library.FPDFText_CountChars(text) }, (_, at) =>
      String.fromCodePoint(Math.min(library.FPDFText_GetUnicode(text, at) >>> 0, 0x10_ff_ff)),
    );
    const boxOf = (at: number): Box => {
      library.FPDFText_GetCharBox(text, at, scratch, scratch + 8, scratch + 16, scratch + 24);
      const [left = 0, right = 0, bottom = 0, top = 0] = new Float64Array(library.pdfium.HEAPU8.buffer, scratch, 4);
      return { left, right, bottom, top };
    };
    const joined = joinAccents(characters, boxOf, (at) => library.FPDFText_IsGenerated(text, at) === 1);
    library.FPDFText_ClosePage(text);
    return joined;
  }

  private showsPicture(page: number, hasNoText: boolean): boolean {
    const { library, scratch } = this;
    let [area, shapes] = [0, 0];
    for (let at = library.FPDFPage_CountObjects(page) - 1; at >= 0; at--) {
      const object = library.FPDFPage_GetObject(page, at);
      const type = library.FPDFPageObj_GetType(object);
      if (type !== OBJECT.text) shapes++;
      if (type !== OBJECT.image && type !== OBJECT.form) continue;
      library.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
      const [left = 0, bottom = 0, right = 0, top = 0] = new Float32Array(library.pdfium.HEAPU8.buffer, scratch, 4);
      area += (right - left) * (top - bottom);
    }
    const share = area / (library.FPDF_GetPageWidthF(page) * library.FPDF_GetPageHeightF(page));
    return share >= SCAN_SHARE || (hasNoText && (area > 0 || shapes >= OUTLINES));
  }

  private annotations(page: number): string[] {
    const { library } = this;
    return Array.from({ length: library.FPDFPage_GetAnnotCount(page) }, (_, at) => {
      const annotation = library.FPDFPage_GetAnnot(page, at);
      const kind = library.FPDFAnnot_GetSubtype(annotation);
      // A pop-up repeats the note that it belongs to.
      const isShown = ![ANNOTATION.link, ANNOTATION.popup].includes(kind);
      const text =
        !isShown || library.FPDFAnnot_GetFlags(annotation) & ANNOTATION.hidden
          ? ""
          : kind === ANNOTATION.widget
            ? this.fieldValue(annotation)
            : this.string((to, size) => library.FPDFAnnot_GetStringValue(annotation, "Contents", to, size));
      library.FPDFPage_CloseAnnot(annotation);
      return text;
    });
  }

  /** With the field's label, where it has one. A list gives what it shows, since what it stores may be a code. */
  private fieldValue(widget: number): string {
    const { library, form } = this;
    const type = library.FPDFAnnot_GetFormFieldType(form, widget);
    const isList = type === FIELD.comboBox || type === FIELD.listBox;
    if (!isList && (type !== FIELD.text || library.FPDFAnnot_GetFormFieldFlags(form, widget) & FIELD.password))
      return "";
    const chosen = Array.from({ length: isList ? library.FPDFAnnot_GetOptionCount(form, widget) : 0 }, (_, at) => at)
      .filter((at) => library.FPDFAnnot_IsOptionSelected(form, widget, at))
      .map((at) => this.string((to, size) => library.FPDFAnnot_GetOptionLabel(form, widget, at, to, size)));
    const value =
      chosen.join(", ") || this.string((to, size) => library.FPDFAnnot_GetFormFieldValue(form, widget, to, size));
    const label = this.string((to, size) => library.FPDFAnnot_GetFormFieldAlternateName(form, widget, to, size));
    return value.trim() && label ? `${label.replace(/[\s:]+$/, "")}: ${value}` : value;
  }

  /** PDFium's getters give the size that they need, and write UTF-16 with a final NUL. */
  private string(get: (to: number, size: number) => number): string {
    const { pdfium } = this.library;
    const size = get(0, 0);
    if (size <= 2) return "";
    const to = pdfium.wasmExports.malloc(size);
    get(to, size);
    const text = Buffer.from(pdfium.HEAPU8.buffer, to, size - 2).toString("utf16le");
    pdfium.wasmExports.free(to);
    return text;
  }
}
