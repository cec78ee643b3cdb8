import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { orient } from "../../../core/services/extraction/bitmap.ts";
import { extractMore } from "../../../core/services/extraction/extract.ts";
import { Pdf } from "../../../core/services/extraction/pdf.ts";
import { withLock } from "../../../core/vault/lock.ts";
import { pdfOf, pdfPage, pdfStream, textOfPdf } from "../../support/pdf.ts";
import { printed, scanOf } from "../../support/pictures.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const utf16 = (text: string) => Buffer.from(text, "utf16le").swap16().toString("hex");

test.each([
  ["UniJIS-UCS2-H", "Japan1", "HeiseiMin-W3", utf16("冷蔵庫の保証書"), "冷蔵庫の保証書"],
  ["90ms-RKSJ-H", "Japan1", "MS-Mincho", "93fa967b8cea", "日本語"],
  ["UniJIS-UCS2-V", "Japan1", "HeiseiMin-W3", utf16("縦書き"), "縦書き"],
  ["GBK-EUC-H", "GB1", "STSong-Light", "d6d0cec4b7a2c6b1", "中文发票"],
  ["UniGB-UTF16-H", "GB1", "STSong-Light", utf16("保修单"), "保修单"],
  ["ETen-B5-H", "CNS1", "MSung-Light", "a4a4a4e5", "中文"],
  ["UniKS-UCS2-H", "Korea1", "HYSMyeongJo-Medium", utf16("영수증"), "영수증"],
])("text in a standard font with the character map %s is read", async (map, ordering, name, hex, text) => {
  const descriptor = `<< /Type /FontDescriptor /FontName /${name} /Flags 6 /FontBBox [0 -250 1000 900] /Ascent 750 /Descent -250 >>`;
  const font = `<< /Type /Font /Subtype /Type0 /BaseFont /${name} /Encoding /${map} /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0
    /BaseFont /${name} /CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 2 >> /FontDescriptor ${descriptor} >>] >>`;
  const content = `BT /F1 12 Tf 72 730 Td (Receipt) Tj /F2 12 Tf 0 -20 Td <${hex}> Tj ET`;
  expect((await textOfPdf(pdfPage(content, { fonts: "/F2 5 0 R", objects: [font] }))).split(/\s/)).toEqual([
    "Receipt",
    text,
  ]);
});

test("what was filled into a form or noted on a page is read, but no password and nothing hidden", async () => {
  const widget = (keys: string) => `<< /Type /Annot /Subtype /Widget /Rect [180 695 380 715] /P 3 0 R ${keys} >>`;
  const objects = [
    widget("/FT /Tx /T (a) /TU (Insurer) /V (Quillfeather)"),
    widget("/FT /Ch /Ff 131072 /T (b) /Opt [[(CZ) (Czechia)] [(DE) (Germany)]] /V (DE)"),
    widget("/FT /Tx /Ff 8192 /T (c) /V (hunter2)"),
    widget("/FT /Tx /F 2 /T (d) /V (internal)"),
    widget("/FT /Btn /T (e) /V /Off"),
    widget("/Parent 13 0 R"),
    "<< /Type /Annot /Subtype /Text /Rect [10 10 30 30] /Contents (Ask about the excess) >>",
    "<< /Type /Annot /Subtype /Highlight /Rect [10 40 90 60] /Contents (Too vague) >>",
    `<< /FT /Tx /T (f) /Kids [10 0 R] /V <feff${utf16("Žďár")}> >>`,
  ];
  const list = (numbers: number[]) => `[${numbers.map((number) => `${number} 0 R`).join(" ")}]`;
  const catalog = `/AcroForm << /Fields ${list([5, 6, 7, 8, 9, 13])} >>`;
  const page = `/Annots ${list([5, 6, 7, 8, 9, 10, 11, 12])}`;
  expect(await textOfPdf(pdfPage("BT /F1 12 Tf 72 700 Td (Claim) Tj ET", { catalog, page, objects }))).toBe(
    "Claim\nInsurer: Quillfeather\nGermany\nŽďár\nAsk about the excess\nToo vague",
  );
});

test("an accent that TeX prints apart joins its letter, and one that stands alone does not", async () => {
  const fonts =
    "/F2 << /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /Encoding << /Differences [1 /caron /acute /dieresis /dotlessi /cedilla /fi /grave] >> >>";
  const content =
    String.raw`BT /F2 10 Tf 72 700 Td [(Dvo\001) 333 (r) -55 (\002) 388 (ak Schr) -83 (\003) 416 (odinger Garc) 28 (\002) 305 (\004a
    gar) -55 (\005) 388 (con \006ne \007code\007 x^2)] TJ ET`.replace(/\n +/, " ");
  expect(await textOfPdf(pdfPage(content, { fonts }))).toBe("Dvořák Schrödinger García garçon fine `code` x^2");
});

test("a word that is broken at the end of a line is whole, and a hyphenated name keeps its hyphen", async () => {
  const content = "BT /F1 10 Tf 72 700 Td (The dish-) Tj 0 -12 Td (washer from Baden-) Tj 0 -12 Td (Baden) Tj ET";
  expect((await textOfPdf(pdfPage(content))).replace("-\n", "-")).toBe("The dishwasher from Baden-Baden");
});

test("a page with a picture and much text of its own is not taken for a scan", async () => {
  const image = pdfStream("\x80", "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8");
  const isScan = async (lines: number) => {
    const content = `q 600 0 0 400 0 0 cm /I Do Q BT /F1 9 Tf 40 780 Td ${"0 -11 Td (One more line of ordinary prose) Tj ".repeat(lines)} ET`;
    const pdf = await Pdf.open(pdfPage(content, { resources: "/XObject << /I 5 0 R >>", objects: [image] }));
    return (pdf as Pdf).read(0).isScan;
  };
  expect([await isScan(1), await isScan(20)]).toEqual([true, false]);
});

test("a scan is read page by page, under a stamp and on its side too, and search says so until it is whole", async () => {
  const pages = [
    await printed(["Tenancy agreement", "The deposit is returned"]),
    orient(await printed(["Inventory of the flat", "One walnut wardrobe"]), 8),
  ];
  const box = await testSandbox({ files: { "lease.pdf": await scanOf(pages, "Scanned by phone") } });
  await withLock(box.memex.vault.state, "documents", 0, async () => {
    for (const _step of ["text layer", "page 1"])
      await extractMore(box.memex, "lease.pdf", new AbortController().signal);
    const { hits, problems } = await box.run("search", { query: "deposit wardrobe" });
    expect(hits).toMatchObject([{ file: "lease.pdf", page: 1 }]);
    expect(problems).toEqual([{ file: "", reason: "1 PDF or picture has not been read yet. Memex is reading them." }]);
  });
  await box.run("index", {});
  expect(await box.run("search", { query: "wardrobe" })).toMatchObject({ hits: [{ page: 2 }], problems: [] });
  const { text } = await box.run("text", { path: "lease.pdf" });
  expect(text.split("\n\n")[0]).toBe("Tenancy agreement\nThe deposit is returned\nScanned by phone");
});

test("of many new PDFs, a search finds all or says how many it has not read", async () => {
  const files = Object.fromEntries(
    Array.from({ length: 60 }, (_, at) => [`bills/${at}.pdf`, pdfOf([`Invoice ${at}`])]),
  );
  const box = await testSandbox({ files });
  const { hits, problems } = (await box.cli(["search", "invoice", "--limit", "100", "--json"])).json;
  expect(hits.length + Number.parseInt(problems[0]?.reason ?? "0", 10)).toBe(60);
});

test("the text that an earlier release kept of a PDF is removed", async () => {
  const box = await testSandbox({ files: { "a.pdf": pdfOf(["Boiler manual"]) } });
  const cache = join(box.memex.vault.state, "cache");
  mkdirSync(join(cache, "pdf"), { recursive: true });
  writeFileSync(join(cache, "pdf/0.json"), '{"v":1,"pages":["Deleted since"],"remark":null}');
  await box.run("index", {});
  expect(readdirSync(cache)).not.toContain("pdf");
});
