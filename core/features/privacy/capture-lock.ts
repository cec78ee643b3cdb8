// Says, while a capture is being typed, whether it will be private and why.
import { hasCredential } from "../../formats/text/credentials.ts";
import { logFor } from "../../notes/journal-log.ts";
import type { Memex } from "../../notes/memex.ts";
import { readNote } from "../../notes/targets/target.ts";
import { destinationOf, findProject } from "../../notes/tasks/place.ts";
import { CREDENTIAL, ENCRYPTED, type Lock, tagLock } from "./lock.ts";

interface Typed {
  readonly text: string;
  readonly journal: boolean;
  readonly project: string | null;
}

export async function captureLock(memex: Memex, { text, journal, project }: Typed): Promise<Lock | null> {
  const { vault, privacy } = memex;
  const log = journal && vault.exists() ? await logFor(memex, memex.clock()) : null;
  if (log?.encrypted) return ENCRYPTED;
  const tag = privacy.tagIn(text);
  if (tag) return tagLock(tag);
  if (log && privacy.covers(readNote(memex, log.file).doc, null))
    return { kind: "tag", reason: "Today’s log is private." };
  if (project !== null && vault.exists()) {
    const { source, parent } = destinationOf(memex, { name: project, file: await findProject(memex, project) });
    if (privacy.covers(source.doc, parent)) return { kind: "tag", reason: "Its project is private." };
  }
  return hasCredential(text) ? CREDENTIAL : null;
}
