// Keeps the links to an entry leading to it when it is renamed, moved, or merged into another.
import { isProblem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { orgAnchor, titleKey } from "../../formats/links/anchors.ts";
import { rewriteLink } from "../../formats/links/rewrite.ts";
import { parseTarget } from "../../formats/links/target.ts";
import { findById, type Headline, headlineAt, type OrgDocument, property } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { setProperties } from "../../formats/splices/headline.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { type AddressedLink, linkedNote } from "../links/digest.ts";
import { pathFrom } from "../links/paths.ts";
import type { Destination } from "../links/resolver.ts";
import { isRecord } from "../targets/target.ts";
import type { Context } from "./context.ts";
import type { Draft } from "./draft.ts";

/** The `start` in a Forward for a whole file that becomes an entry. */
export const WHOLE_FILE = -1;

/** A link in a file as it will be, and where it led before the operation. */
interface Incoming {
  readonly from: string;
  readonly link: AddressedLink;
  readonly to: Destination;
}

/** Where a link should lead now: a file, and in it a headline or whatever the link's own search finds. */
interface Aim {
  readonly file: string;
  readonly headline?: Headline | null;
  /** The title by which the link knew it. */
  readonly title?: string;
}

export function linksAfter({ memex, survey }: Context, draft: Draft, from: string): Incoming[] {
  const doc = draft.after(from);
  return linkedNote(memex.vault, from, doc.text, isOrgFile(from) ? doc : null).links.flatMap((link) => {
    const [to] = link.address && !link.inert ? survey.links.candidates(link.address, from) : [];
    return to ? { from, link, to } : [];
  });
}

/** All that a link can name in a file. While that stays the same, so do the links. */
function namesIn({ title, text, headlines }: OrgDocument): string {
  const anchors = text.match(/<<[^<>\n]{1,200}>>|^[ \t]*(?:#\+name|:CUSTOM_ID):.*/gim);
  return JSON.stringify([title, headlines.map((headline) => titleKey(headline.title)), anchors]);
}

function aimAt(draft: Draft, file: string, old: Headline): Aim | "gone" {
  const successor = draft.successor(file, old.start);
  return successor ? { file: successor.file, headline: draft.headlineOf(successor), title: old.title } : "gone";
}

/** A file that goes on as an entry of another takes its IDs along. */
function aimOfRemoved(draft: Draft, { from, link, to: { file, search } }: Incoming): Aim | "gone" | null {
  const successor = draft.successor(file, WHOLE_FILE);
  if (!successor) return "gone";
  if (parseTarget(link, from)?.kind === "id") return null;
  const titled = /^\d*$/.test(search) ? null : orgAnchor(draft.before(file).doc, search)?.titled;
  return titled
    ? aimAt(draft, file, titled)
    : { file: successor.file, headline: draft.headlineOf(successor), title: "" };
}

/** Null for a link that still leads where it did. */
function aimOf(draft: Draft, incoming: Incoming): Aim | "gone" | null {
  const { from, link } = incoming;
  const { file, line, search } = incoming.to;
  if (draft.isRemoved(file)) return aimOfRemoved(draft, incoming);
  const [before, after, written] = [draft.before(file).doc, draft.after(file), parseTarget(link, from)];
  if (written?.kind === "roam") {
    const named = (title: string | null): boolean => title !== null && titleKey(title) === titleKey(written.name);
    const old = before.headlines.find((headline) => headline.line === line && named(headline.title));
    if (!old) return named(before.title) && !named(after.title) ? { file, headline: null } : null;
    const aim = aimAt(draft, file, old);
    return aim !== "gone" && named(aim.headline?.title ?? draft.after(aim.file).title) ? null : aim;
  }
  if (written?.kind === "id" && search === "") {
    const old = before.headlines.find((headline) => property(headline, "ID") === written.name);
    return old && !draft.successor(file, old.start) ? "gone" : null;
  }
  // A line's number names no entry for long, so such a link is left as it is.
  const anchor = /^\d*$/.test(search) || !isOrgFile(file) ? null : orgAnchor(before, search);
  if (!anchor) return null;
  if (anchor.titled) {
    const aim = aimAt(draft, file, anchor.titled);
    return aim !== "gone" && aim.file === file && aim.headline === orgAnchor(after, search)?.titled ? null : aim;
  }
  if (orgAnchor(after, search)) return null;
  const home = draft.direct.find((change) => orgAnchor(draft.after(change.file), search));
  return home ? { file: home.file } : "gone";
}

/** Null if the link's syntax cannot say it. `idOf` gives a headline an ID if it has none. */
function newTarget(
  { memex: { vault, privacy } }: Context,
  draft: Draft,
  { from, link, to }: Incoming,
  { file, headline, title: known }: Aim,
  idOf: (file: string, headline: Headline) => string,
): string | null {
  const [doc, holder, kind] = [draft.after(file), draft.after(from), parseTarget(link, from)?.kind];
  const title = headline ? plainTitle(headline.title) : (doc.title ?? "");
  const isRenamed = headline !== undefined && titleKey(known ?? "") !== titleKey(title);
  const search = headline === null ? "" : isRenamed ? `*${title}` : to.search;
  // A private title must not be copied into public text, and a title that another entry has too may find that one.
  const isSecret =
    isRenamed && privacy.covers(doc, headline) && !privacy.covers(holder, headlineAt(holder, link.start));
  const isAmbiguous = !!headline && kind !== "roam" && orgAnchor(doc, search)?.titled !== headline;
  if (isAmbiguous || (isSecret && (headline || kind === "roam"))) {
    const id = isOrgFile(from) && link.syntax !== "path" && (headline ? idOf(file, headline) : property(doc, "ID"));
    return id ? `id:${id}` : null;
  }
  if (kind === "roam") return title ? `roam:${title}` : null;
  const at = link.target.lastIndexOf(to.search);
  // An ID leads to its entry in whatever file that is.
  const staysValid = file === to.file || (kind === "id" && findById(doc, parseTarget(link, from)?.name ?? "") !== null);
  if (staysValid && search && at >= 0) return link.target.slice(0, at) + search;
  const path = pathFrom(vault, from, file) + (search && `::${search}`);
  if (link.syntax === "path" || !isOrgFile(from)) return path;
  return from === file && search && link.syntax === "bracket" ? search : `file:${path}`;
}

/** Logs and the archive change only when the user names them. A file that Emacs has locked stops the operation instead. */
function isEditable({ memex }: Context, draft: Draft, file: string): boolean {
  if (draft.direct.some((change) => change.file === file)) return true;
  try {
    if (isRecord(memex, file) || draft.before(file).unwritable) return false;
    memex.writer.assertWritable(file);
    return true;
  } catch (error) {
    if (!isProblem(error, "read-only")) throw error;
    return false;
  }
}

/** Returns what it has to say. An outside tool is told nothing, as the links may be in private notes. */
export function updateLinks(context: Context, draft: Draft): string[] {
  const { memex, survey } = context;
  const direct = draft.direct.map(({ file }) => file);
  const changed = new Set(
    direct.filter((file) => draft.isRemoved(file) || namesIn(draft.before(file).doc) !== namesIn(draft.after(file))),
  );
  if (changed.size === 0) return [];
  const splices = new Map<string, Splice[]>();
  const add = (file: string, more: readonly Splice[]): void => {
    if (!splices.get(file)?.push(...more) && more.length > 0) splices.set(file, [...more]);
  };
  const ids = new Map<Headline, string>();
  const idOf = (file: string, headline: Headline): string => {
    const known = property(headline, "ID") ?? ids.get(headline);
    if (known) return known;
    const id = memex.newId();
    ids.set(headline, id);
    add(file, setProperties(draft.after(file), headline, { ID: id }));
    return id;
  };
  const [updated, broken] = [[] as string[], [] as string[]];
  for (const from of new Set([...direct, ...[...changed].flatMap((file) => survey.links.filesLinkingTo(file))])) {
    for (const incoming of linksAfter(context, draft, from)) {
      const aim = changed.has(incoming.to.file) ? aimOf(draft, incoming) : null;
      if (!aim) continue;
      const canChange = aim !== "gone" && incoming.link.written !== null && isEditable(context, draft, from);
      const target = canChange ? newTarget(context, draft, incoming, aim, idOf) : null;
      if (target === incoming.link.target) continue;
      if (target !== null) add(from, rewriteLink(incoming.link, target));
      (target === null ? broken : updated).push(from);
    }
  }
  for (const [file, own] of splices) draft.amend(file, own);
  const tell = (files: string[], one: string, many: string): string[] => {
    const [first, ...rest] = new Set(files);
    const where = rest.length > 1 ? `${first} and ${rest.length} other files` : [first, ...rest].join(" and ");
    return first && !context.outside ? [`${counted(files.length, "link")} in ${where} ${files[1] ? many : one}.`] : [];
  };
  return [
    ...tell(updated, "is updated", "are updated"),
    ...tell(broken, "no longer leads to it", "no longer lead to it"),
  ];
}
