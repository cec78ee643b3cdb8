import type { Privacy } from "../formats/org/privacy.ts";
import type { Layout } from "../settings/types.ts";
import type { Vault } from "../vault/vault.ts";
import type { Authors } from "./generated-notes.ts";
import type { Memex } from "./memex.ts";

/** All that reading notes takes, in any thread. */
export interface Folder {
  readonly vault: Vault;
  readonly layout: Layout;
  readonly privacy: Privacy;
  readonly authors: Authors;
}

export function folderOf({ vault, privacy, settings }: Memex): Folder {
  return { vault, privacy, layout: settings.layout, authors: settings };
}
