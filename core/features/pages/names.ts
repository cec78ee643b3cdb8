// Merges and splits names. Only the rules file changes, never a note.
import type { Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import { appendEntries, removeSubtree } from "../../formats/splices/insert.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import { pageKey } from "../../formats/text/names.ts";
import type { Memex } from "../../notes/memex.ts";
import {
  formatPageRule,
  mergedNames,
  PAGE_RULES_HEADER,
  type PageRule,
  pageRulesFile,
  readPageRules,
} from "../../notes/page-rules.ts";
import { itemsOf } from "../../services/search/page.ts";
import { openPage } from "./open.ts";

export interface PageChange {
  /** The action, for undo. */
  id: string | null;
  message: string;
}

interface Split {
  readonly name: string;
  readonly other: string;
  readonly with: readonly string[];
  readonly mention: readonly string[];
}

const ALL_MENTIONS = 100_000;

function isSame(one: string, other: string): boolean {
  return pageKey(one) === pageKey(other);
}

/** `revise` gives the rules as they should be. The commit's subject names nobody, as a name may be private. */
async function rewriteRules(
  memex: Memex,
  label: string,
  message: string,
  revise: (rules: readonly PageRule[]) => PageRule[],
): Promise<PageChange> {
  const action = await memex.writer.apply(() => {
    const source = memex.vault.org(pageRulesFile(memex.settings.layout));
    const before = readPageRules(source.doc);
    const after = revise(before);
    const removals = before.filter((rule) => !after.includes(rule)).map(({ headline }) => removeSubtree(headline));
    const added = after.filter((rule) => !("headline" in rule)).map((rule) => formatPageRule(rule, source.doc));
    const additions = added.length > 0 ? [appendEntries(source.doc, added.join(""), PAGE_RULES_HEADER)] : [];
    return { kind: "edit", label, summary: message, changes: [changeOf(source, [...removals, ...additions])] };
  });
  return { id: action?.id ?? null, message };
}

export async function mergeNames(memex: Memex, typed: { name: string; into: string }, job: Job): Promise<PageChange> {
  const { name } = await openPage(memex, typed.name, 20, job);
  const { name: into } = await openPage(memex, typed.into, 20, job);
  return rewriteRules(memex, "edit: merge two names", `${name} is now part of the page on ${into}.`, (rules) => {
    const [from, to] = [mergedNames(rules, name), mergedNames(rules, into)];
    if (from.some((one) => isSame(one, into)))
      throw new Problem("usage", `${typed.name} and ${typed.into} are one page already.`, "Name two pages.");
    const isAmong = (names: readonly string[], one: string): boolean => names.some((own) => isSame(own, one));
    // Merging a name back into the page that it was split from takes the split back.
    const splits = rules.filter((rule) => rule.kind === "split" && isAmong(from, rule.name) && isAmong(to, rule.other));
    const kept = rules.filter((rule) => !splits.includes(rule));
    const isWithin = from.length === 1 && ` ${pageKey(name)} `.includes(` ${pageKey(into)} `);
    return splits.length > 0 && isWithin ? kept : [...kept, { kind: "same", name, other: into }];
  });
}

export async function splitName(memex: Memex, split: Split, job: Job): Promise<PageChange> {
  const page = await openPage(memex, split.name, split.mention.length > 0 ? ALL_MENTIONS : 20, job);
  const { other: name } = split;
  if (!pageKey(name) || isSame(name, split.name))
    throw new Problem("usage", "The new page needs a name of its own.", `Try "${page.name} (work)".`);
  const words = split.with.flatMap((word) => word.split(",")).flatMap((word) => (pageKey(word) ? word.trim() : []));
  const mentions = split.mention.map((place) => {
    const item = itemsOf(page).find(({ key, file, line, quoteLine }) =>
      [key, `${file}:${line}`, `${file}:${quoteLine}`].includes(place),
    );
    if (item) return item.key;
    throw new Problem(
      "not-found",
      `${place} is not on the page on ${page.name}.`,
      "Give a FILE:LINE that the page shows.",
    );
  });
  const isAlias = [page.name, ...page.aliases].some((one) => isSame(one, name));
  if (!isAlias && words.length + mentions.length === 0) {
    if (!` ${pageKey(name)} `.includes(` ${pageKey(split.name)} `)) {
      const cure = "Give words that only its mentions have with --with, or the mentions with --mention.";
      throw new Problem("usage", `Nothing tells ${name} from ${page.name}.`, cure);
    }
    await openPage(memex, name, 1, job);
  }
  return rewriteRules(memex, "edit: split a name", `${name} now has a page of its own.`, (rules) => {
    if (isAlias) {
      const group = mergedNames(rules, name);
      const [head = "", ...rest] = group.filter((one) => !isSame(one, name));
      const kept = rules.filter((rule) => rule.kind !== "same" || !group.some((one) => isSame(one, rule.name)));
      return [...kept, ...rest.map((one): PageRule => ({ kind: "same", name: one, other: head }))];
    }
    const earlier = rules
      .filter((rule) => rule.kind === "split")
      .find((rule) => isSame(rule.name, name) && isSame(rule.other, page.name));
    const rule: PageRule = {
      kind: "split",
      name,
      other: page.name,
      words: [...new Set([...(earlier?.words ?? []), ...words])],
      mentions: [...new Set([...(earlier?.mentions ?? []), ...mentions])],
    };
    return [...rules.filter((own) => own !== earlier), rule];
  });
}
