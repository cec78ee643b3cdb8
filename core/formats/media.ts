export type MediaKind = "recording" | "picture";

/** Formats that Memex cannot decode are here too, so that the user is told of them. */
const RECORDING = /\.(?:m4a|aac|mp3|og[ga]|opus|web[am]|wav|flac|amr|3g[ap]p?|caf|aiff?|wma)$/i;
const PICTURE = /\.(?:jpe?g|jfif|png|webp|gif|bmp|tiff?|hei[cf]|avif|jxl|dng)$/i;

/** What a file holds, by its name. */
export function mediaKind(name: string): MediaKind | null {
  return RECORDING.test(name) ? "recording" : PICTURE.test(name) ? "picture" : null;
}
