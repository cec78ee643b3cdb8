// What the reader can show of a link's target, told by its name.
import { mediaType } from "../../core/formats/media-types.ts";
import { percentDecoded } from "../../core/formats/org/links.ts";

export function isWeb(url: string): boolean {
  return /^(?:https?|mailto):/i.test(url);
}

/** Nothing on the web is a picture or a recording here, as showing it would fetch it. */
export function kindOf(url: string): "picture" | "audio" | "video" | null {
  if (/^(?:https?:|ftp:|data:|\/\/)/i.test(url)) return null;
  const type = mediaType(url.replace(/(?<=\.\w{2,4})(?:#|::).*/, ""));
  return type?.startsWith("image") ? "picture" : type?.startsWith("audio") ? "audio" : type ? "video" : null;
}

/** The last part of a path. */
export function fileName(url: string): string {
  return percentDecoded(url.replace(/^(?:file|attachment):/, "").replace(/^.*[/\\](?=.)/, ""));
}
