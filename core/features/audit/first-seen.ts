// When each headline first appeared in git's history. One `git log` serves thousands of entries.
import { createPacer } from "../../base/pacer.ts";
import { isProblem } from "../../base/problem.ts";
import { lineFrom } from "../../formats/org/lines.ts";
import type { Memex } from "../../notes/memex.ts";
import { findRepository } from "../../services/git/repository.ts";
import { gitIn } from "../../services/git/run.ts";

/** Milliseconds since 1970 for a headline's line, or (with null) for the file; undefined if git does not know it. */
export type FirstSeen = (file: string, headlineLine: string | null) => number | undefined;

/** What stays the same while an entry changes state, priority, level, tags or cookies. */
function essence(line: string): string {
  const words = line
    .replaceAll(/\[(?:#.|\d*[%/]\d*)\]/g, " ")
    .trim()
    .split(/\s+/)
    .slice(1);
  if (/^:.+:$/.test(words.at(-1) ?? "")) words.pop();
  // The keywords of the day are unknown, so any first word in capitals is taken for one.
  while (words.length > 1 && /^\p{Lu}[\p{Lu}_-]+$/u.test(words[0] ?? "")) words.shift();
  return words.join(" ");
}

/** Git quotes a name that has a quote, a backslash or a control character, and ends one that has a space with a tab. */
function nameIn(header: string): string {
  const name = header.slice(4).replace(/\t$/, "");
  return (name.startsWith('"') ? name.slice(1, -1).replaceAll(/\\(["\\])/g, "$1") : name).slice(2).normalize("NFC");
}

async function readLog(log: Buffer): Promise<Map<string, number>> {
  const [born, pace] = [new Map<string, number>(), createPacer()];
  let [time, file, inHeader] = [0, "", false];
  let added: [file: string, title: string][] = [];
  const removed = new Map<string, number>();
  const endCommit = (): void => {
    // A headline that leaves one file and enters another in the same commit was refiled, or its file was renamed.
    for (const [to, title] of added) {
      const at = removed.get(title) ?? time;
      if (!born.has(`${to}\n${title}`)) born.set(`${to}\n${title}`, at);
      if (at < (born.get(to) ?? Infinity)) born.set(to, at);
    }
    added = [];
    removed.clear();
  };
  for (let at = 0, end = 0; at < log.length; at = end) {
    end = log.indexOf(10, at) + 1 || log.length;
    // Most lines are prose, and are passed over without being decoded.
    const head = log.toString("latin1", at, Math.min(at + 5, end));
    if (!inHeader && !/^(?:[-+](?:\xEF\xBB\xBF)?\*|diff |\0)/.test(head)) continue;
    const { text } = lineFrom(log.toString("utf8", at, end), 0);
    if (text.startsWith("\0")) {
      endCommit();
      time = Number(text.slice(1)) * 1000;
    } else if (text.startsWith("diff ")) inHeader = true;
    else if (!inHeader) {
      const line = text.slice(1).replace(/^\uFEFF/, "");
      if (!/^\*+ /.test(line)) continue;
      if (text.startsWith("+")) added.push([file, essence(line)]);
      else removed.set(essence(line), born.get(`${file}\n${essence(line)}`) ?? time);
    } else if (text.startsWith("@@")) inHeader = false;
    else if (/^(?:---|\+\+\+) "?[ab]\//.test(text)) {
      file = nameIn(text);
      if (!born.has(file)) born.set(file, time);
    }
    await pace();
  }
  endCommit();
  return born;
}

/** Without git or a history, it knows nothing. */
export async function readFirstSeen({ settings }: Memex, signal: AbortSignal): Promise<FirstSeen> {
  let born = new Map<string, number>();
  try {
    if ((await findRepository(settings))?.head) {
      const plain = [
        "--no-color",
        "--no-ext-diff",
        "--no-renames",
        "--no-show-signature",
        "--src-prefix=a/",
        "--dst-prefix=b/",
      ];
      const log = ["log", "--reverse", "--root", "--format=%x00%at", "-p", "-U0", "--relative", ...plain];
      const args = ["-c", "core.quotePath=false", ...log, "--", ":(icase)*.org", ":(icase)*.org_archive"];
      const git = gitIn(settings.dir, settings.environment);
      born = await readLog((await git(args, { signal, env: { GIT_LITERAL_PATHSPECS: "0" } })).bytes);
    }
  } catch (error) {
    if (!isProblem(error, "no-git")) throw error;
  }
  return (file, line) => born.get(file.normalize("NFC") + (line === null ? "" : `\n${essence(line)}`));
}
