import { Problem } from "../../base/problem.ts";
import { startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { nextOccurrence, titleOn } from "../../formats/org/entry-dates.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { type FileInfo, type FileProblem, isCalendarFile, type Listing } from "../../vault/listing.ts";
import { Digests } from "../digests.ts";
import type { Memex } from "../memex.ts";
import { surveyFolder } from "../survey.ts";
import type { TargetRef } from "../targets/resolve.ts";
import { summariseMarkdown } from "./markdown.ts";
import { recordNextUsage } from "./next-usage.ts";
import { NEXT } from "./projects.ts";
import { scopeOf } from "./scope.ts";
import { type Entry, summarise, type Summary, type TaskRow } from "./summary.ts";

export interface Summaries {
  /** In the folder's order. */
  readonly files: ReadonlyMap<string, Summary>;
  /** Syncthing's conflict copies. */
  readonly conflicts: readonly string[];
  /** The .ics files. One that was reported as changed may be gone. */
  readonly calendars: readonly string[];
  readonly problems: FileProblem[];
}

export function summariseFile(memex: Memex, file: string): Summary {
  const { vault } = memex;
  return isOrgFile(file) ? summarise(memex, vault.org(file)) : summariseMarkdown(memex, vault.read(file));
}

/** The summary of every file on the agenda, read again only when the file's stamp changes. */
class SummaryCache {
  private readonly memex: Memex;
  private readonly kept: Digests<Summary>;
  private readonly reported = new Set<string>();
  private readonly withNext = new Set<string>();
  private calendars = new Set<string>();
  private listing: (Omit<Listing, "files"> & { files: Map<string, FileInfo> }) | null = null;

  constructor(memex: Memex) {
    this.memex = memex;
    this.kept = new Digests(memex, "summary", (file) => summariseFile(memex, file));
    memex.events.on("changed", (files) => files.forEach((file) => this.reported.add(file)));
  }

  async read(trustWatcher: boolean): Promise<Summaries> {
    const { vault } = this.memex;
    const scope = scopeOf(this.memex);
    if (!trustWatcher || !this.listing) {
      const listing = await vault.list();
      const files = new Map(listing.files.filter(({ file }) => scope.shows(file)).map((info) => [info.file, info]));
      this.listing = { ...listing, files };
      this.calendars = new Set(listing.names.filter(isCalendarFile));
    }
    const { files: infos, conflicts } = this.listing;
    for (const file of this.reported) {
      if (isCalendarFile(file)) this.calendars.add(file);
      const info = scope.shows(file) ? vault.stat(file) : null;
      if (info) infos.set(file, info);
      else infos.delete(file);
    }
    this.reported.clear();
    const problems = [...this.listing.problems];
    const files = await this.kept.all([...infos.values()], problems);
    this.noteNextUsage(files);
    return {
      files: await this.withFolderPrivacy(files, trustWatcher),
      conflicts,
      calendars: [...this.calendars],
      problems,
    };
  }

  /** A summary knows only its own file's tags. Most folders have nothing else that is private, and need no survey. */
  private async withFolderPrivacy(files: Summaries["files"], trustWatcher: boolean): Promise<Summaries["files"]> {
    const { vault } = this.memex;
    if (!vault.stat(vault.marks) && ![...files.values()].some(({ isDerived }) => isDerived)) return files;
    const { privacy } = await surveyFolder(this.memex, trustWatcher);
    const judged = <Row extends TaskRow>(row: Row): Row =>
      !row.private && privacy.reasonAt(row.file, row.line) ? { ...row, private: true } : row;
    return new Map(
      Array.from(files, ([file, summary]): [string, Summary] => {
        if (!summary.hasTasks && summary.entries.length === 0) return [file, summary];
        if (privacy.privateLines(file).every(({ reason }) => reason.kind === "tag")) return [file, summary];
        const entries = summary.entries.map((entry) => ({ ...entry, row: judged(entry.row) }));
        return [file, { ...summary, entries, projects: summary.projects.map(judged) }];
      }),
    );
  }

  private noteNextUsage(files: Summaries["files"]): void {
    const found: Record<string, true> = {};
    for (const [file, { entries }] of files) {
      if (this.withNext.has(file) || !entries.some(({ row }) => row.todo === NEXT)) continue;
      this.withNext.add(file);
      found[file] = true;
    }
    recordNextUsage(this.memex, found);
  }
}

function createCache(memex: Memex): SummaryCache {
  return new SummaryCache(memex);
}

/** With `trustWatcher`, only the files named in `changed` events are looked at again, and the folder is not listed. */
export function readSummaries(memex: Memex, trustWatcher = false): Promise<Summaries> {
  return memex.shared(createCache).read(trustWatcher);
}

/** The title of a `%%(…)` line may count years, and is given as it reads on its next day. */
function withCurrentTitle(entry: Entry, today: number): Entry {
  const when = entry.dates.find(({ words }) => words !== undefined);
  const at = when && nextOccurrence(when, today);
  return when && at ? { ...entry, row: { ...entry.row, title: titleOn(when, at, entry.row.title) } } : entry;
}

/** An open task or an appointment in any agenda file, a log included. With a `key`, it is found though its line has moved. */
export async function findEntry(memex: Memex, { target, key }: TargetRef): Promise<Entry> {
  const entries = [...(await readSummaries(memex)).files.values()].flatMap((summary) => summary.entries);
  const alike = entries.filter(({ row }) => key === undefined || row.key === key);
  const named = alike.find(({ row }) => row.target === target || row.id === target.replace(/^id:/, ""));
  const entry = named ?? (key === undefined ? undefined : alike[0]);
  if (entry) return withCurrentTitle(entry, startOfDay(wallClock(memex.clock())));
  throw new Problem("not-found", `There is no open task at ${target}.`, "It may be done already. See the agenda.");
}
