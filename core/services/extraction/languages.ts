/** The languages whose data is shipped: Tesseract's name for each ISO 639-1 code. */
export const OCR_LANGUAGES: Readonly<Record<string, string>> = {
  en: "eng",
  cs: "ces",
  de: "deu",
  es: "spa",
  fr: "fra",
};
