// `memex transcribe`. The user names the recording, so a private one is transcribed too, and its words stay with it.
import { existsSync } from "node:fs";
import { posix, resolve } from "node:path";
import { hidesPrivate, type Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import { mediaKind } from "../../formats/media.ts";
import { entryText } from "../../formats/org/body.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { attachedFiles } from "../../notes/links/attachments.ts";
import type { Memex } from "../../notes/memex.ts";
import { parseAddress, resolveTarget, type TargetRef } from "../../notes/targets/resolve.ts";
import { isEntry } from "../../notes/targets/target.ts";
import { type Reading, withText } from "../../services/attachment-text/entry.ts";
import { type Heard, noSpeechIn, transcribeFile } from "../../services/attachment-text/recording.ts";

export interface Transcribed extends Pick<Heard, "text" | "languages" | "seconds" | "by"> {
  /** The action that added the words to an entry. */
  readonly id: string | null;
  readonly message: string;
}

type Input = TargetRef & { readonly language?: string | undefined };

function lettersOf(text: string): string {
  return text.replaceAll(/[^\p{L}\p{N}]/gu, "");
}

async function intoEntry(memex: Memex, ref: TargetRef, hear: (path: string) => Promise<Heard>): Promise<Transcribed> {
  memex.vault.assertExists();
  const current = await resolveTarget(memex, ref);
  const [entry] = current();
  const { file, doc } = entry.source;
  const files = isEntry(entry) ? attachedFiles(memex.vault, file, doc, entry.headline) : [];
  const recordings = files.filter((each) => mediaKind(each) === "recording");
  if (!isEntry(entry) || recordings.length === 0)
    throw new Problem("not-found", "No recording is attached to that entry.", "Name the audio file itself.");
  memex.writer.assertWritable(file);
  const all: (Heard & Reading)[] = [];
  for (const each of recordings)
    all.push({ ...(await hear(resolve(memex.vault.dir, each))), name: posix.basename(each) });
  const known = lettersOf(entryText(doc, entry.headline));
  const fresh = all.filter(({ text }) => !known.includes(lettersOf(text)));
  const text = await withText(memex, doc, entry.headline, fresh);
  const action = await memex.writer.apply(() => {
    const [{ source, start, end }] = current();
    if (fresh.length === 0) return null;
    return {
      kind: "edit",
      label: "edit: add a transcript",
      summary: "Transcribed",
      words: fresh.map((heard) => heard.text.slice(0, 2000)),
      changes: [changeOf(source, [{ start, end, text: text.replaceAll("\n", source.doc.eol) }])],
    };
  });
  const silent = all.flatMap((heard) => (heard.text ? [] : noSpeechIn(heard.name, heard)));
  const outcome = action
    ? [`Added to the entry in ${file}. To undo: memex undo ${action.id.slice(0, 8)}`]
    : silent.length < all.length
      ? ["The entry has these words already."]
      : [];
  return {
    text: fresh.map((heard) => heard.text).join("\n\n"),
    languages: [...new Set(all.flatMap(({ languages }) => languages))],
    seconds: all.reduce((sum, { seconds }) => sum + seconds, 0),
    by: all[0]!.by,
    id: action?.id ?? null,
    message: [...silent, ...outcome].join(" "),
  };
}

export async function transcribe(memex: Memex, { language, ...ref }: Input, job: Job): Promise<Transcribed> {
  if (hidesPrivate(job))
    throw new Problem("refused", "Only you can have a recording transcribed.", "Use the app or the command line.");
  const hear = (path: string): Promise<Heard> => transcribeFile(memex, path, job, language ? [language] : undefined);
  const { target } = ref;
  const isFile = mediaKind(target) !== null || (!parseAddress(memex, target) && existsSync(target));
  if (!isFile) return intoEntry(memex, ref, hear);
  const inFolder = resolve(memex.vault.dir, target);
  const heard = await hear(existsSync(target) || !existsSync(inFolder) ? resolve(target) : inFolder);
  const { text, languages, seconds, by } = heard;
  const message = text ? "" : noSpeechIn(target, heard);
  return { text, languages, seconds, by, id: null, message };
}
