import { randomUUID } from "node:crypto";
import type { Action } from "../../base/action.ts";
import { systemClock } from "../../base/clock.ts";
import type { Models } from "../../base/model-types.ts";
import { explain, isProblem, type Problem } from "../../base/problem.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import { Privacy } from "../../formats/org/privacy.ts";
import type { Memex } from "../../notes/memex.ts";
import { privateTagsProblem } from "../../notes/privacy/settings.ts";
import type { Settings } from "../../settings/types.ts";
import { openActionLog } from "../../vault/action-log.ts";
import { Vault } from "../../vault/vault.ts";
import { Writer } from "../../vault/writer.ts";
import { layoutOnDisk } from "./layout.ts";
import { gateModels } from "./model-gate.ts";
import { GatedEvents } from "./notice-gate.ts";

export interface OpenOptions {
  readonly dryRun?: boolean;
  readonly clock?: () => Date;
  readonly newId?: () => string;
  readonly openModels?: (settings: Settings) => Models | Promise<Models>;
  /**
   * A write returns before its commit. A window shows a change as soon as it is written, and its keys would act on the
   * state before it for as long as git took.
   */
  readonly commitsBehind?: { readonly onBug: (error: unknown) => void };
}

/** Opens the models on first use, so that a capture loads none of their code. */
function lazyModels(open: () => Promise<Models>): Models {
  let opened: Promise<Models> | undefined;
  const models = (): Promise<Models> => (opened ??= open());
  return {
    chat: async () => (await models()).chat(),
    embedder: async () => (await models()).embedder(),
    ranker: async () => (await models()).ranker(),
    speech: async () => (await models()).speech(),
    load: async (role, options) => (await models()).load?.(role, options),
    device: async () => (await (await opened)?.device?.()) ?? null,
    close: async () => (await opened)?.close(),
  };
}

function stoppedModels(problem: Problem): Models {
  const stopped = (): Promise<{ state: "unavailable"; problem: Problem }> =>
    Promise.resolve({ state: "unavailable", problem });
  return { chat: stopped, embedder: stopped, ranker: stopped, speech: stopped, close: () => Promise.resolve() };
}

async function localModels(settings: Settings): Promise<Models> {
  return (await import("../../services/models/models.ts")).openModels(settings);
}

/** Opening is cheap, creates nothing, and works while the folder is missing. */
export async function openMemex(given: Settings, options: OpenOptions = {}): Promise<Memex> {
  const { dryRun = false, clock = systemClock, newId = randomUUID, openModels = localModels } = options;
  const settings = { ...given, layout: layoutOnDisk(given) };
  const vault = new Vault(settings, dryRun);
  vault.hold(settings.layout.inbox);
  const actionLog = openActionLog(vault.state);
  const privacy = new Privacy(settings.privateTags);
  const events = new GatedEvents({ vault, privacy, settings });
  const parts = new Map<unknown, unknown>();
  const commits = new SerialQueue();
  let isQueued = false;

  function announceChange(files: readonly string[]): void {
    events.emit("changed", files);
  }

  async function announce(action: Action, commitNow: boolean): Promise<void> {
    events.emit("action", action);
    announceChange(action.files.map(({ file }) => file));
    if (!commitNow) return;
    if (options.commitsBehind) queueCommit(options.commitsBehind.onBug);
    else await commit();
  }

  /** One run takes every action that has been logged, so no more than one need wait. */
  function queueCommit(onBug: (error: unknown) => void): void {
    if (isQueued) return;
    isQueued = true;
    commits
      .run(() => {
        isQueued = false;
        return commit();
      })
      .catch(onBug);
  }

  async function commit(): Promise<void> {
    if (settings.sync === "off" || !settings.jobs.commit) return;
    try {
      await (await import("../../features/sync/commit.ts")).commitActions(memex);
    } catch (error) {
      // The files are written and the action log has the action, so a later run commits it.
      if (!isProblem(error)) throw error;
      events.emit("notice", {
        kind: "not-committed",
        cause: error.code,
        level: "attention",
        title: "Saved, but not committed",
        body: explain(error),
        advice: error.advice,
      });
    }
  }

  const memex: Memex = {
    settings,
    vault,
    writer: new Writer({ vault, actionLog, privacy, clock, newId, announce, announceChange }),
    actionLog,
    privacy,
    models: gateModels(
      lazyModels(async () => {
        const problem = privateTagsProblem(settings);
        const models = problem ? stoppedModels(problem) : await openModels(settings);
        models.onNotice?.((notice) => events.emit("notice", notice));
        return models;
      }),
      privacy,
      async (name, about) => {
        const { recordSending } = await import("../../notes/outbound.ts");
        recordSending(memex, { to: "model", name, purpose: about?.purpose ?? "test" }, about?.sources ?? []);
      },
    ),
    events,
    clock,
    newId,
    dryRun,
    commit,
    shared<Part>(create: (memex: Memex) => Part): Part {
      if (!parts.has(create)) parts.set(create, create(memex));
      return parts.get(create) as Part;
    },
    async close() {
      for (const part of parts.values()) await (await (part as Promise<{ close?: () => unknown } | null>))?.close?.();
      await memex.models.close();
      await commits.idle();
      await memex.writer.close();
    },
  };
  await memex.writer.recover();
  return memex;
}
