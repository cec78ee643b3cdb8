// The first lines of the files that Memex creates.
import { escapeInline } from "../formats/org/defuse.ts";
import { formatDrawer, type Properties } from "../formats/org/format.ts";
import { todoLine } from "../formats/org/keywords.ts";
import { inactiveStamp } from "../formats/org/timestamp.ts";
import type { Memex } from "./memex.ts";

/** org-roam lists whatever has an ID and lacks this. It is not inherited. */
export const NOT_A_ROAM_NODE = { ROAM_EXCLUDE: "t" };

/** For the inbox and task files. Declaring the keywords lets Emacs read them with no set-up. */
export function taskFileHeader(memex: Memex, title: string, keywords = memex.settings.keywords): string {
  return `#+TITLE: ${escapeInline(title)}\n${todoLine(keywords)}\n\n`;
}

/** For files that notes link to. The ID makes the file an org-roam node, so that those links give backlinks. */
export function linkedFileHeader(memex: Memex, title: string, more: Properties = {}): string {
  const drawer = formatDrawer({ ID: memex.newId(), CREATED: inactiveStamp(memex.clock()), ...more });
  return `${drawer}#+TITLE: ${escapeInline(title)}\n\n`;
}
