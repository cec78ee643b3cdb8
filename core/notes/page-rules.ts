// The names that the user has merged or split. Each rule is one headline, so that sync merges them as a set.
import { posix } from "node:path";
import { unescapeOrg } from "../formats/org/defuse.ts";
import { type Headline, type OrgDocument, property } from "../formats/org/document.ts";
import { formatEntry } from "../formats/org/format.ts";
import { PERSONAL_TAG } from "../formats/org/privacy.ts";
import { pageKey } from "../formats/text/names.ts";

const NAME = "memex-pages.org";

/** A name may be known only from private notes, so the file is private. */
export const PAGE_RULES_HEADER = `#+TITLE: Names of pages
#+FILETAGS: :${PERSONAL_TAG}:

Memex keeps here the names that you merged or split. Delete a headline to take that back.

`;

/** The tag of a page that was saved as a note. Its quotes are copies, so pages leave it out. */
export const SAVED_PAGE_TAG = "saved_page";

export type PageRule =
  | { readonly kind: "same"; readonly name: string; readonly other: string }
  /** Of the mentions of `other`, `name` takes those that have it, one of `words`, or one of the keys in `mentions`. */
  | {
      readonly kind: "split";
      readonly name: string;
      readonly other: string;
      readonly words: readonly string[];
      readonly mentions: readonly string[];
    };

export type SplitRule = Extract<PageRule, { kind: "split" }>;

export function pageRulesFile({ archive }: { archive: string }): string {
  return posix.join(archive, NAME);
}

/** Another computer may keep its archive in another folder. */
export function isPageRulesFile(file: string): boolean {
  return posix.basename(file) === NAME;
}

export function readPageRules(doc: OrgDocument): (PageRule & { headline: Headline })[] {
  return doc.headlines.flatMap((headline): (PageRule & { headline: Headline })[] => {
    const value = (key: string): string => unescapeOrg(property(headline, key) ?? "");
    const list = (key: string): string[] =>
      value(key)
        .split(",")
        .flatMap((item) => (pageKey(item) ? item.trim() : []));
    const [name, other] = [unescapeOrg(headline.title), value("SAME_AS") || value("SPLIT_FROM")];
    if (!pageKey(name) || !pageKey(other) || pageKey(name) === pageKey(other)) return [];
    return value("SAME_AS")
      ? [{ kind: "same", name, other, headline }]
      : [{ kind: "split", name, other, words: list("WITH"), mentions: list("MENTIONS"), headline }];
  });
}

export function formatPageRule(rule: PageRule, doc: OrgDocument): string {
  const properties =
    rule.kind === "same"
      ? { SAME_AS: rule.other }
      : { SPLIT_FROM: rule.other, WITH: rule.words.join(", ") || null, MENTIONS: rule.mentions.join(", ") || null };
  return formatEntry({ level: 1, title: rule.name, properties }, doc.keywords);
}

/** A name with all that were merged with it, the page's own first. Two computers may have merged a pair both ways. */
export function mergedNames(rules: readonly PageRule[], name: string): string[] {
  const merges = rules.filter(({ kind }) => kind === "same");
  const group = new Map([[pageKey(name), name]]);
  for (const key of group.keys()) {
    for (const rule of merges) {
      if (pageKey(rule.name) !== key && pageKey(rule.other) !== key) continue;
      for (const one of [rule.other, rule.name]) group.set(pageKey(one), one);
    }
  }
  const isAlias = (key: string): number => Number(merges.some((rule) => pageKey(rule.name) === key));
  return [...group].sort(([a], [b]) => isAlias(a) - isAlias(b) || a.localeCompare(b)).map(([, one]) => one);
}
