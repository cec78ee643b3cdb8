import { Pdf } from "../../core/services/extraction/pdf.ts";

/** A real PDF with a line of text on each page. An empty text gives a page with none, as a scan has. */
export function pdfOf(pages: readonly string[], locked = false): Buffer {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${5 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    `<< /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >>`,
    ...pages.flatMap((text, at) => {
      const stream = text ? `BT /F1 10 Tf 40 700 Td (${text}) Tj ET` : "0 0 100 100 re f";
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >> /Contents ${6 + 2 * at} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  return pdfFrom(objects, locked ? "/Encrypt 4 0 R /ID [<00> <00>]" : "");
}

export function pdfStream(content: string, keys = ""): string {
  return `<< ${keys} /Length ${content.length} >>\nstream\n${content}\nendstream`;
}

/** One page, with Helvetica as `/F1`. `objects` are numbered from 5, and the other fields add keys to their dictionaries. */
export function pdfPage(
  content: string,
  { size = "612 792", catalog = "", page = "", fonts = "", resources = "", objects = [] as string[] } = {},
): Buffer {
  const font = "/F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>";
  return pdfFrom([
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${size}] /Contents 4 0 R /Resources << /Font << ${font} ${fonts} >> ${resources} >> ${page} >>`,
    pdfStream(content),
    ...objects,
  ]);
}

/** The objects are numbered from 1, and each character stands for a byte. */
export function pdfFrom(objects: readonly string[], trailerKeys = ""): Buffer {
  let text = "%PDF-1.4\n";
  const offsets = objects.map((body, at) => {
    const offset = `${String(text.length).padStart(10, "0")} 00000 n \n`;
    text += `${at + 1} 0 obj\n${body}\nendobj\n`;
    return offset;
  });
  const trailer = `<< /Size ${objects.length + 1} /Root 1 0 R ${trailerKeys} >>`;
  return Buffer.from(
    `${text}xref\n0 ${objects.length + 1}\n0000000000 65535 f \n${offsets.join("")}trailer\n${trailer}\nstartxref\n${text.length}\n%%EOF\n`,
    "latin1",
  );
}

/** The text that a PDF has as text. */
export async function textOfPdf(bytes: Buffer): Promise<string> {
  const pdf = await Pdf.open(bytes);
  if (typeof pdf === "string") throw new Error(`The PDF is ${pdf}.`);
  const pages = Array.from({ length: pdf.pageCount }, (_, at) => pdf.read(at).text);
  pdf.close();
  return pages.join("\n");
}
