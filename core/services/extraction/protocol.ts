import type { DocumentText } from "./text-cache.ts";

/** With no `page`: a picture, or the text that a PDF has as text. With one, from 0: that page, read as a picture. */
export interface Request {
  readonly path: string;
  readonly page?: number;
}

/** `ready` comes once, when the process has started. */
export type Reply = "ready" | DocumentText;
