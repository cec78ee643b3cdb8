import type { MediaKind } from "../../formats/media.ts";
import type { Reader } from "./reader.ts";

/** Each is loaded by the first file of its kind. */
export const READERS: Partial<Record<MediaKind, Reader>> = {
  recording: async (...given) => (await import("./recording.ts")).readRecording(...given),
};
