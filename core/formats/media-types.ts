// The attachments that a window can show or play.
const TYPES = new Map([
  ["png", "image/png"],
  ["jpg", "image/jpeg"],
  ["jpeg", "image/jpeg"],
  ["gif", "image/gif"],
  ["webp", "image/webp"],
  ["avif", "image/avif"],
  ["bmp", "image/bmp"],
  ["svg", "image/svg+xml"],
  ["mp3", "audio/mpeg"],
  ["m4a", "audio/mp4"],
  ["aac", "audio/aac"],
  ["wav", "audio/wav"],
  ["flac", "audio/flac"],
  ["ogg", "audio/ogg"],
  ["oga", "audio/ogg"],
  ["opus", "audio/ogg"],
  ["weba", "audio/webm"],
  ["webm", "video/webm"],
  ["mp4", "video/mp4"],
  ["mov", "video/mp4"],
]);

export function mediaType(name: string): string | undefined {
  return TYPES.get(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "");
}
