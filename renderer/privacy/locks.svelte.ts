import { isProblem } from "../../core/base/problem.ts";
import type { Lock } from "../../core/features/privacy/lock.ts";
import type { RowRef } from "../../core/features/privacy/locks.ts";
import { call } from "../ui/bridge.ts";
import { confirm } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { LiveQuery } from "../ui/query.svelte.ts";
import type { Row } from "../ui/selection.svelte.ts";
import { say, sayDone } from "../ui/toast.svelte.ts";

/** What a row stands for in the folder, or else its lock, where it is in no file yet. */
export type Subject = RowRef | { lock: Lock } | null | undefined;

function isRef(subject: Subject): subject is RowRef {
  return Boolean(subject) && !("lock" in subject!);
}

async function toggle(ref: RowRef): Promise<void> {
  const [row] = (await call("privacy locks", { refs: [ref] })).rows;
  if (!row) return say({ text: "That is no longer in your notes.", failed: true });
  if (row.file === "") return say({ text: "That capture has not reached the inbox yet.", failed: true });
  const subject = { target: `${row.file}:${row.line}`, shown: row.shown };
  const isPrivate = row.lock !== null && row.lock.kind !== "credential";
  try {
    const done = await call(isPrivate ? "privacy clear" : "privacy set", subject);
    sayDone(done.message, done);
  } catch (error) {
    const from = isProblem(error, "inherited") ? row.lock?.from : undefined;
    if (!from) throw error;
    const note = `${row.lock?.reason} All else that is private only for that reason becomes public too.`;
    if (!(await confirm({ title: `Make ${from.file}:${from.line} public?`, verb: "Make public", note }))) return;
    await toggle(from);
  }
}

/** The locks of a list's rows. Create it while a component is being set up. */
export class Locks<Item extends Row> {
  private readonly subjectOf: (item: Item) => Subject;
  private readonly found: LiveQuery<Map<string, Lock | null | undefined>>;

  constructor(rows: () => readonly Item[], subjectOf: (item: Item) => Subject) {
    this.subjectOf = subjectOf;
    this.found = new LiveQuery(async () => {
      const asked = rows().flatMap((item) => {
        const subject = subjectOf(item);
        return isRef(subject) ? [{ key: item.key, ref: subject }] : [];
      });
      if (asked.length === 0) return new Map();
      const reply = await call("privacy locks", { refs: asked.map(({ ref }) => ref) });
      return new Map(asked.map(({ key }, at) => [key, reply.rows[at]?.lock]));
    });
  }

  of(item: Item): Lock | null {
    const subject = this.subjectOf(item);
    return (subject && "lock" in subject ? subject.lock : this.found.value?.get(item.key)) ?? null;
  }

  actions(item: Item | undefined): Action[] {
    const subject = item && this.subjectOf(item);
    if (!item || !isRef(subject)) return [];
    const kind = this.of(item)?.kind ?? "credential";
    return [
      {
        label: kind === "credential" ? "Make private" : "Make public",
        keys: "Mod+Shift+L",
        // Until its lock has been read, the label could say the opposite of what it does.
        unlisted: !this.found.value?.has(item.key),
        run: () => toggle(subject),
      },
    ];
  }
}
