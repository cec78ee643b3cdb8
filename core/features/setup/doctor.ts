import manifest from "../../../package.json" with { type: "json" };
import type { Job } from "../../base/job.ts";
import { logFile } from "../../base/log.ts";
import type { Availability } from "../../base/model-types.ts";
import { explain, isProblem } from "../../base/problem.ts";
import { waitingCaptures } from "../../notes/capture-log.ts";
import { hasConsent } from "../../notes/consent.ts";
import type { Memex } from "../../notes/memex.ts";
import { findRepository, obstacle } from "../../services/git/repository.ts";
import type { FileTrouble } from "../../vault/listing.ts";
import { tryLock } from "../../vault/lock.ts";

interface Finding {
  /** A `note` is a choice or a state worth knowing; only a `problem` needs mending. */
  state: "ok" | "note" | "problem";
  detail: string;
}

export interface Examination {
  version: string;
  checks: ({ name: string } & Finding)[];
  log: string;
}

/** A Problem that a check throws is its finding. */
type Check = (memex: Memex, job: Job) => Finding | Promise<Finding>;

const ok = (detail: string): Finding => ({ state: "ok", detail });
const note = (detail: string): Finding => ({ state: "note", detail });
const NAMED_FILES = 5;

const settings: Check = (memex) => {
  const { warnings, configFile } = memex.settings;
  return warnings.length > 0 ? note(warnings.join(" ")) : ok(configFile);
};

const folder: Check = ({ vault, writer, settings: { layout } }) => {
  vault.assertExists();
  try {
    writer.assertWritable(layout.inbox);
  } catch (error) {
    if (isProblem(error, "locked")) return note(explain(error));
    throw error;
  }
  return ok(vault.dir);
};

const state: Check = ({ vault }) => {
  tryLock(vault.state, "doctor")?.();
  const waiting = waitingCaptures(vault).length;
  return waiting > 0
    ? note(`Captures waiting for the inbox: ${waiting}. They are safe in ${vault.state}.`)
    : ok(vault.state);
};

const files: Check = async ({ vault }) => {
  const troubles: FileTrouble[] = [];
  let count = 0;
  for await (const { file, unwritable } of vault.orgFiles(() => true, troubles)) {
    if (unwritable) troubles.push({ file, reason: explain(unwritable) });
    count++;
  }
  for (const file of (await vault.list()).conflicts) {
    troubles.push({ file, reason: `${file} is a conflict copy. Take what you need from it, then delete it.` });
  }
  if (troubles.length === 0) return ok(`Org files: ${count}`);
  const more = troubles.length > NAMED_FILES ? [`There are ${troubles.length - NAMED_FILES} more.`] : [];
  return note([...troubles.slice(0, NAMED_FILES).map(({ reason }) => reason), ...more].join(" "));
};

const automation: Check = (memex) => {
  if (!memex.settings.auto) return note("MEMEX_AUTO is off, so jobs run only when you start them.");
  return hasConsent(memex) ? ok("on") : note("Paused until you agree. See what it would touch with `memex init`.");
};

const git: Check = async (memex) => {
  if (memex.settings.sync === "off") return note("MEMEX_SYNC is off, so nothing is committed.");
  const repository = await findRepository(memex.settings);
  if (!repository) return note("The folder has no repository, so there is no history. Run `memex init`.");
  const blocked = obstacle(repository);
  if (blocked) throw blocked;
  return ok(`${repository.top}, on ${repository.branch}`);
};

/** A model passes only if it answers, since a file can be whole and still not load here. */
async function tryModel<Model extends { name: string }>(
  found: Availability<Model>,
  call: (model: Model) => Promise<unknown>,
): Promise<Finding> {
  if (found.state === "none") return note("None is chosen. See `memex model list`.");
  if (found.state === "unavailable") throw found.problem;
  await call(found.model);
  return ok(`${found.model.name} loads and answers`);
}

const HELLO = "Hello";
const chat: Check = async ({ models }, { signal }) =>
  tryModel(await models.chat(), (model) =>
    model.generate({ turns: [{ role: "user", text: HELLO }], maxTokens: 4, signal }),
  );
const embedder: Check = async ({ models }, { signal }) =>
  tryModel(await models.embedder(), (model) => model.embed([HELLO], { signal }));
const ranker: Check = async ({ models }, { signal }) =>
  tryModel(await models.ranker(), (model) => model.rank(HELLO, [HELLO], { signal }));

/** Changes nothing in the folder. Its output names files but quotes no note, so it can go in a bug report. */
export async function examine(memex: Memex, job: Job): Promise<Examination> {
  const inFolder: Record<string, Check> = memex.vault.exists() ? { files, automation, git } : {};
  const all: Record<string, Check> = { settings, folder, state, ...inFolder, chat, embedder, ranker };
  const checks: Examination["checks"] = [];
  for (const [name, check] of Object.entries(all)) {
    job.progress({ label: `Checking: ${name}` });
    try {
      checks.push({ name, ...(await check(memex, job)) });
    } catch (error) {
      if (!isProblem(error)) throw error;
      checks.push({ name, state: "problem", detail: explain(error) });
    }
  }
  const version = `Memex ${manifest.version} on Node ${process.versions.node}, ${process.platform} ${process.arch}`;
  return { version, checks, log: logFile(memex.settings) };
}
