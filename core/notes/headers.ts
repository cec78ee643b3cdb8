// The first lines of the files that Memex creates.
import { defuseInline } from "../formats/org/defuse.ts";
import { formatDrawer } from "../formats/org/format.ts";
import { todoLine } from "../formats/org/keywords.ts";
import { inactiveStamp } from "../formats/org/timestamp.ts";
import type { Memex } from "./memex.ts";

/** For the inbox and task files. Declaring the keywords lets Emacs read them with no set-up. */
export function taskFileHeader(memex: Memex, title: string): string {
  return `#+TITLE: ${defuseInline(title)}\n${todoLine(memex.settings.keywords)}\n\n`;
}

/** For files that notes link to. The ID makes the file an org-roam node, so that those links give backlinks. */
export function linkedFileHeader(memex: Memex, title: string): string {
  const drawer = formatDrawer({ ID: memex.newId(), CREATED: inactiveStamp(memex.clock()) });
  return `${drawer}#+TITLE: ${defuseInline(title)}\n\n`;
}
