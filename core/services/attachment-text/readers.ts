import type { MediaKind } from "../../formats/media.ts";
import type { Reader } from "./reader.ts";

/** Each is loaded by the first file of its kind. */
export const READERS: Record<MediaKind, Reader> = {
  picture: async (...given) => (await import("./picture.ts")).readPicture(...given),
  recording: async (...given) => (await import("./recording.ts")).readRecording(...given),
};
