// What automation would do in a folder, worked out with the proposed settings and without writing anything.
import type { Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import { explain, isProblem } from "../../base/problem.ts";
import { filesWithTasks } from "../../features/tasks/upkeep.ts";
import { fileableEntries } from "../../notes/inbox.ts";
import { listJournal } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import { dayOpening } from "../../notes/new-log.ts";
import { knowsNext, missingKeyword } from "../../notes/tasks/known-keywords.ts";
import { type EntryRow, rowOf } from "../../notes/tasks/locate.ts";
import { NEXT } from "../../notes/tasks/projects.ts";
import { duePromotions, followsNext } from "../../notes/tasks/promotion.ts";
import { chosenRemote } from "../../services/git/remote.ts";
import { findRepository } from "../../services/git/repository.ts";
import { withoutSecrets } from "../../services/git/run.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Settings } from "../../settings/types.ts";
import { openMemex } from "../open/open.ts";
import { type Proposal, type ProposedSetting, proposeSettings } from "./proposal.ts";

export interface Preview extends Proposal {
  dir: string;
  askedEmacs: boolean;
  /** Entries that filing would take out of the inbox, and where they would go. */
  compile: { inbox: string; entries: number; tasks: string; knowledge: string; archive: string };
  /** Logs that distill would read, and the folder for the notes that it writes. */
  distill: { folder: string; files: number; notes: string };
  /** Files whose tasks would be looked after, and the tasks that would become NEXT at once. */
  upkeep: { files: number; promotions: EntryRow[] };
  /** Which of those are switched on. */
  jobs: Settings["jobs"];
  git: {
    /** The repository's root; null if there is none yet. */
    root: string | null;
    /** The folder is part of a larger repository, so Memex neither merges nor pushes. */
    nested: boolean;
    /** Where everything would be pushed, private text included; null if nothing would be. */
    remote: { name: string; url: string } | null;
    mode: Settings["sync"];
  };
}

export function valuesOf(proposed: readonly ProposedSetting[]): Record<string, string> {
  return Object.fromEntries(proposed.map(({ key, value }) => [key, value]));
}

/** Runs some work on the memex as it would be with the proposed settings. */
export async function withSettings<Result>(
  memex: Memex,
  proposed: readonly ProposedSetting[],
  work: (memex: Memex) => Promise<Result>,
): Promise<Result> {
  if (proposed.length === 0) return work(memex);
  const { dryRun, clock, newId, settings } = memex;
  const other = await openMemex(loadSettings(settings.environment, valuesOf(proposed)), { dryRun, clock, newId });
  other.events.on("notice", (notice) => memex.events.emit("notice", notice));
  try {
    return await work(other);
  } finally {
    await other.close();
  }
}

async function gitFacts(settings: Settings, problems: Proposal["problems"]): Promise<Preview["git"]> {
  const none = { root: null, nested: false, remote: null, mode: settings.sync };
  try {
    const repository = await findRepository(settings);
    if (!repository) return none;
    const { top, prefix, git } = repository;
    const name = chosenRemote(repository)?.name;
    if (!name || prefix || settings.sync !== "push") return { ...none, root: top, nested: prefix !== "" };
    const urls = (await git(["remote", "get-url", "--push", "--all", "--", name])).text.trim().split("\n");
    return { ...none, root: top, remote: { name, url: withoutSecrets(urls.join(" and ")) } };
  } catch (error) {
    if (!isProblem(error)) throw error;
    problems.push({ file: ".git", reason: explain(error) });
    return none;
  }
}

async function upkeepFacts(memex: Memex, remarks: string[]): Promise<Preview["upkeep"]> {
  const [files, pace] = [await filesWithTasks(memex), createPacer()];
  const promotions: EntryRow[] = [];
  for (const file of files) {
    const source = memex.vault.org(file);
    const { doc, unwritable } = source;
    const due = unwritable || !memex.settings.jobs.promote ? [] : duePromotions(doc, memex.settings.sequential);
    if (knowsNext(memex, source) || (doc.keywords.open.includes(NEXT) && due.some((each) => followsNext(doc, each))))
      promotions.push(...due.map(({ task }) => rowOf(file, task)));
    else if (due.length > 0) remarks.push(explain(missingKeyword(memex.settings, source, NEXT)));
    await pace();
  }
  return { files: files.length, promotions };
}

/** Says so now if a journal capture would have to wait. */
async function journalRemarks(memex: Memex): Promise<string[]> {
  try {
    (await dayOpening(memex, memex.clock())).plan();
    return [];
  } catch (error) {
    if (!isProblem(error)) throw error;
    return isProblem(error, "journal-layout") ? [explain(error)] : [];
  }
}

export async function previewAdoption(opened: Memex, withEmacs: boolean, job: Job): Promise<Preview> {
  const proposal = await proposeSettings(opened, withEmacs, job);
  return withSettings(opened, proposal.settings, async (memex) => {
    const { vault, settings } = memex;
    const { inbox, gtd, knowledge, archive, daily, notes } = settings.layout;
    const readable = !proposal.problems.some(({ file }) => file === inbox);
    const entries = readable ? fileableEntries(vault.org(inbox).doc) : [];
    const upkeep = await upkeepFacts(memex, proposal.remarks);
    return {
      dir: vault.dir,
      askedEmacs: withEmacs,
      ...proposal,
      remarks: [...proposal.remarks, ...(await journalRemarks(memex))],
      compile: { inbox, entries: entries.length, tasks: gtd, knowledge, archive },
      distill: { folder: daily, files: (await listJournal(memex)).files.length, notes },
      upkeep,
      jobs: settings.jobs,
      git: await gitFacts(settings, proposal.problems),
    };
  });
}
