// What reading pictures and PDFs needs at run time. Their packages hold over 100 MB, so only these files are shipped.
import { copyFileSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Plugin } from "rolldown";
import { ASSETS } from "../core/services/extraction/assets.ts";
import { OCR_LANGUAGES } from "../core/services/extraction/languages.ts";
import { addLicenceOf } from "./licences.ts";

const CORE = "tesseract.js-core/tesseract-core-simd-lstm";

const FILES = [
  "@embedpdf/pdfium/dist/pdfium.wasm",
  "@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm",
  "@jsquash/png/codec/pkg/squoosh_png_bg.wasm",
  "@jsquash/webp/codec/dec/webp_dec.wasm",
  ...Object.values(OCR_LANGUAGES).map((name) => `@tesseract.js-data/${name}/4.0.0_best_int/${name}.traineddata.gz`),
];

const LICENCES = {
  tesseract: "tesseract.js-core/LICENSE",
  pdfium: "@embedpdf/pdfium/LICENSE.pdfium",
  mozjpeg: "@jsquash/jpeg/codec/LICENSE.codec.md",
  png: "@jsquash/png/codec/LICENSE.codec.md",
  webp: "@jsquash/webp/codec/LICENSE.codec.md",
};

/** tesseract.js chooses among six builds of its engine. This one runs on every supported Node and Electron. */
export const oneTesseractCore: Plugin = {
  name: "one-tesseract-core",
  resolveId(name, importer) {
    return name.startsWith("tesseract.js-core/") ? this.resolve(CORE, importer, { skipSelf: true }) : null;
  },
};

export function copyExtractionAssets(): void {
  mkdirSync(ASSETS, { recursive: true });
  for (const file of FILES) {
    copyFileSync(join("node_modules", file), join(ASSETS, basename(file)));
    addLicenceOf(join("node_modules", file));
  }
  for (const [name, file] of Object.entries(LICENCES))
    copyFileSync(join("node_modules", file), join(ASSETS, `LICENSE.${name}`));
  // The engine looks for it beside its own script.
  copyFileSync(join("node_modules", `${CORE}.wasm`), join("dist", `${basename(CORE)}.wasm`));
}
