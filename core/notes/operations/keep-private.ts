// What was private before an operation is private after it: it gets a tag of its own when it loses what made it so.
import { ancestors, type Headline, type OrgDocument } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { linesIn } from "../../formats/org/lines.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { setTags } from "../../formats/splices/headline.ts";
import { insertLines } from "../../formats/splices/insert.ts";
import type { Context } from "./context.ts";
import type { Draft } from "./draft.ts";

function tagFile(draft: Draft, file: string): void {
  const doc = draft.after(file);
  if (!isOrgFile(file)) return draft.amend(file, [insertLines(doc, doc.text.length, `\n${PERSONAL_TAG}\n`)]);
  // Below the drawer and a `-*-` line, which must be first, and beside the other keywords.
  const from = doc.drawer?.end ?? doc.start;
  const other = [...linesIn(doc.text, from, doc.preambleEnd)].find(({ text }) => !/^#(?:\+\w+:| )/.test(text));
  draft.amend(file, [insertLines(doc, other?.start ?? doc.preambleEnd, `#+FILETAGS: :${PERSONAL_TAG}:\n`)], true);
}

/** Returns what it has to say. */
export function keepPrivate({ memex: { privacy } }: Context, draft: Draft, byHand: boolean): string[] {
  const isTagged = (doc: OrgDocument, { start, end }: Headline): boolean =>
    privacy.hasPrivateTag(doc.text.slice(start, end));
  const marked: string[] = [];
  for (const { file, remove } of draft.direct) {
    if (remove) continue;
    const before = draft.before(file).doc;
    if (!byHand && privacy.covers(before, null) && !privacy.covers(draft.after(file), null)) {
      tagFile(draft, file);
      marked.push(file);
    }
    const after = draft.after(file);
    const tagged = new Set<Headline>();
    for (const old of before.headlines.filter((headline) => privacy.covers(before, headline))) {
      const successor = draft.successor(file, old.start);
      const now = successor?.file === file ? draft.headlineOf(successor) : null;
      if (!now) continue;
      const isExposed = !privacy.covers(after, now) && !ancestors(now).some((above) => tagged.has(above));
      const needsTag = byHand
        ? isExposed && ancestors(old).some((above) => isTagged(before, above) && !isStillAbove(draft, file, above, now))
        : isExposed || (isTagged(before, old) && !isTagged(after, now));
      if (needsTag) tagged.add(now);
    }
    draft.amend(
      file,
      Array.from(tagged, (headline) => setTags(after, headline, [...headline.tags, PERSONAL_TAG])),
    );
    marked.push(...Array.from(tagged, ({ title }) => `"${plainTitle(title)}"`));
  }
  return marked.length > 0 ? [`To stay private, ${marked.join(", ")} is tagged ${PERSONAL_TAG}.`] : [];
}

function isStillAbove(draft: Draft, file: string, ancestor: Headline, now: Headline): boolean {
  const successor = draft.successor(file, ancestor.start);
  return successor !== null && ancestors(now).some((above) => above === draft.headlineOf(successor));
}
