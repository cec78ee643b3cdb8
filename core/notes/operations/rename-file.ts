// Gives a note another title and file name, and keeps every link to it leading there.
import { lstatSync } from "node:fs";
import { posix } from "node:path";
import { isProblem, Problem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { titleKey } from "../../formats/links/anchors.ts";
import { isMarkdownFile } from "../../formats/links/find.ts";
import { markdownDestination, rewriteLink } from "../../formats/links/rewrite.ts";
import { parseTarget } from "../../formats/links/target.ts";
import { quotedAsAround } from "../../formats/markdown/front-matter.ts";
import { openingHeading, setFrontTitle } from "../../formats/markdown/title.ts";
import { escapeInline } from "../../formats/org/defuse.ts";
import { property } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { linesIn } from "../../formats/org/lines.ts";
import { formatLink, percentDecoded } from "../../formats/org/links.ts";
import { insertLines } from "../../formats/splices/insert.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import type { OrgSource } from "../../vault/source.ts";
import { fileTitle } from "../entry.ts";
import { PRIVATE_NAME, renamedPath, sameName } from "../file-name.ts";
import { carryLedger } from "../ledger.ts";
import { fileKey } from "../links/address.ts";
import { type AddressedLink, linkedNote } from "../links/digest.ts";
import { noteTitle } from "../note-title.ts";
import { isRecord, readNote } from "../targets/target.ts";
import type { Context } from "./context.ts";

/** It names neither title, as either may be private. A note's history follows a rename by it. */
export const RENAME_LABEL = "edit: give a note another name";

export interface Renaming {
  readonly changes: readonly FileChange[];
  readonly file: string;
  readonly remarks: readonly string[];
}

interface Names {
  readonly file: string;
  readonly title: string;
}

interface Incoming {
  readonly source: OrgSource;
  readonly link: AddressedLink;
  /** How it knows the note. A link by ID or by an alias needs no new target. */
  readonly by: "name" | "title" | "other";
  readonly isPublic: boolean;
}

/** Changes the title wherever the note states it. One that does not gets it, if its file's name would not say it. */
function retitle(source: OrgSource, to: Names): Splice[] {
  const { file, text, doc } = source;
  const isUnsaid = fileTitle(to.file) !== to.title;
  if (isMarkdownFile(file)) {
    const heading = openingHeading(text);
    const isTitle =
      heading && [noteTitle(source), fileTitle(file)].some((old) => titleKey(old) === titleKey(heading.words));
    return [
      ...setFrontTitle(text, to.title, isUnsaid && to.file === file),
      ...(isTitle ? [{ start: heading.start, end: heading.end, text: to.title }] : []),
    ];
  }
  if (!isOrgFile(file)) return [];
  // Org joins several title lines into one title.
  const [first, ...rest] = [...linesIn(text, doc.start, doc.preambleEnd)].filter((line) =>
    /^[ \t]*#\+title:/i.test(line.text),
  );
  const words = escapeInline(to.title);
  if (!first) {
    const top = doc.drawer?.end ?? doc.start + (/^#.*-\*-.*\n/.exec(text.slice(doc.start, 500))?.[0].length ?? 0);
    return isUnsaid ? [insertLines(doc, top, `#+TITLE: ${words}\n`)] : [];
  }
  const key = /^.*?:[ \t]*/.exec(first.text)![0];
  return [
    {
      start: first.start + key.length,
      end: first.start + first.text.length,
      text: key.endsWith(":") ? ` ${words}` : words,
    },
    ...rest.map(({ start, end }) => ({ start, end, text: "" })),
  ];
}

function lastSegment(name: string): string {
  return name.slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1);
}

function linksTo({ memex, survey }: Context, old: Names): Incoming[] {
  const files = new Set([old.file, ...survey.links.filesLinkingTo(old.file), memex.vault.marks]);
  return [...files].flatMap((from) => {
    const source = readNote(memex, from);
    const reasonIn = source.bytes && survey.privacy.reasonsIn(from, source.doc);
    return linkedNote(memex.vault, from, source.text, isOrgFile(from) ? source.doc : null).links.flatMap((link) => {
      const [to] = link.address && !link.inert ? survey.links.candidates(link.address, from) : [];
      const { kind, name = "" } = parseTarget(link, from) ?? {};
      if (to?.file !== old.file || name === "" || (kind !== "file" && kind !== "wiki" && to.line > 1)) return [];
      const isPath = kind === "file" || kind === "wiki" || kind === "attachment";
      const spellings = [lastSegment(name), percentDecoded(lastSegment(name))];
      const isByName = isPath && spellings.some((each) => fileKey(each) === fileKey(posix.basename(old.file)));
      const isByTitle = (isPath || kind === "roam") && titleKey(percentDecoded(name)) === titleKey(old.title);
      const isPublic = from !== memex.vault.marks && !reasonIn?.(link);
      return { source, link, by: isByName ? "name" : isByTitle ? "title" : "other", isPublic } as const;
    });
  });
}

/** Null if the link's target is written elsewhere, or in a form that cannot be changed. `id` stands in for a private title. */
function retarget({ source: { file: from, text }, link, by }: Incoming, to: Names, id: string | null): Splice[] | null {
  // The name is replaced as it is written, with any escapes of YAML's.
  const asWritten =
    link.syntax === "wiki" && link.written ? text.slice(link.written.start, link.written.end) : link.target;
  const { kind, name = "" } = parseTarget({ ...link, target: asWritten }, from) ?? {};
  if (by === "other") return [];
  // A Markdown reference is changed at its definition, which is a link of its own.
  if (!link.written) return link.syntax === "markdown" ? [] : null;
  if (kind === "roam") return rewriteLink(link, id ? `id:${id}` : `roam:${to.title}`);
  const old = by === "name" ? lastSegment(name) : name;
  const hasEnding = by === "name" && old.toLowerCase().endsWith(posix.extname(to.file).toLowerCase());
  const fresh = hasEnding ? posix.basename(to.file) : fileTitle(to.file);
  const isBare = link.syntax === "wiki" || link.syntax === "markdown";
  const written = isBare ? text.slice(link.written.start, link.written.end) : link.target;
  const end = written.indexOf(name, kind === "wiki" ? 0 : /^[\w+]+:(?!:)/.exec(written)?.[0].length) + name.length;
  if (!written.slice(0, end).endsWith(name)) return null;
  if (!isBare) return rewriteLink(link, written.slice(0, end - old.length) + fresh + written.slice(end));
  const isEncoded = link.syntax === "markdown" && text[link.written.start - 1] !== "<";
  const at = link.written.start + end;
  return [{ start: at - old.length, end: at, text: isEncoded ? markdownDestination(fresh) : fresh }];
}

/** A link that shows the old title shows the new one. Words of the user's own choosing stay. */
function relabel({ source: { text }, link }: Incoming, old: Names, to: Names): Splice[] {
  const { label, syntax } = link;
  if (!label || !link.written || titleKey(label) !== titleKey(old.title)) return [];
  const start = syntax === "markdown" ? link.start + (link.embed ? 2 : 1) : link.end - 2 - label.length;
  const words =
    syntax === "bracket"
      ? formatLink("x", to.title).slice("[[x][".length, -2)
      : to.title.replaceAll(/[[\]]/g, syntax === "wiki" ? "" : "\\$&");
  return text.startsWith(label, start) ? [{ start, end: start + label.length, text: words }] : [];
}

function assertRenamable({ memex }: Context, { file, unwritable }: OrgSource): void {
  const { inbox, gtd, knowledge } = memex.settings.layout;
  if (unwritable) throw unwritable;
  if ([inbox, gtd, knowledge].includes(file))
    throw new Problem(
      "refused",
      `The settings name ${file}, so it keeps its name.`,
      "Rename it by hand, and change the setting.",
    );
  if (isRecord(memex, file))
    throw new Problem(
      "record",
      "A journal's logs and the archive are known by their names.",
      "Edit its title instead.",
    );
  if (lstatSync(memex.vault.path(file), { throwIfNoEntry: false })?.isSymbolicLink())
    throw new Problem("refused", `${file} is a symbolic link.`, "Rename the file that it leads to.");
}

/** A vault finds a note by its name in any folder, so a second note of that name would take over the other's links. */
function assertNameIsFree({ memex, survey }: Context, old: string, file: string): void {
  const namesakes = survey.links.withKey(fileKey(posix.basename(file))).map((place) => place.file);
  const taken = [...(memex.vault.stat(file) ? [file] : []), ...namesakes].find(
    (other) => other !== old && (!isOrgFile(file) || sameName(other, file)),
  );
  if (taken) throw new Problem("exists", `There is a note called ${taken} already.`, "Choose another title.");
}

function canWrite({ memex }: Context, source: OrgSource): boolean {
  try {
    memex.writer.assertWritable(source.file);
    return !source.unwritable;
  } catch (error) {
    if (!isProblem(error, "read-only")) throw error;
    return false;
  }
}

/** Call it inside a planner. Daily logs are changed too, as the user asked for this, but keep their links' words. */
export function renameFile(context: Context, source: OrgSource, title: string): Renaming {
  const { memex, survey } = context;
  assertRenamable(context, source);
  const old = { file: source.file, title: noteTitle(source) };
  const incoming = linksTo(context, old);
  const isPrivate =
    memex.privacy.hasPrivateTag(title) || survey.privacy.reasonsIn(old.file, source.doc)({ start: 0, end: 1 }) !== null;
  const isNamedInPublic = incoming.some(
    ({ by, isPublic, link }) => isPublic && by !== "other" && !link.target.startsWith("roam:"),
  );
  const hidesName =
    isPrivate && (isNamedInPublic || PRIVATE_NAME.test(fileTitle(old.file)) || memex.privacy.hasPrivateTag(title));
  const wanted = hidesName ? old.file : renamedPath(old.file, old.title, title);
  // On a disk that ignores letter case, the new name is the old file.
  const isSameFile =
    sameName(wanted, old.file) && memex.vault.stat(wanted)?.stamp === memex.vault.stat(old.file)?.stamp;
  const to = { file: isSameFile ? old.file : wanted, title };
  if (to.file !== old.file) assertNameIsFree(context, old.file, to.file);
  const splices = new Map([[old.file, { source, own: retitle(source, to) }]]);
  const [updated, broken] = [new Set<string>(), new Set<string>()];
  let count = 0;
  for (const one of incoming) {
    const [from, isSecret] = [one.source.file, isPrivate && one.isPublic];
    const target = retarget(one, to, isSecret ? property(source.doc, "ID") : null);
    const label = isSecret || isRecord(memex, from) ? [] : relabel(one, old, to);
    const own = [...(target ?? []), ...label]
      .map((splice) => (isMarkdownFile(from) ? quotedAsAround(one.source.text, splice) : splice))
      .filter(({ start, end, text }) => one.source.text.slice(start, end) !== text);
    const isPossible = target !== null && (own.length === 0 || canWrite(context, one.source));
    if (!isPossible && one.by !== "other") broken.add(from);
    if (!isPossible || own.length === 0) continue;
    if (!splices.get(from)?.own.push(...own)) splices.set(from, { source: one.source, own });
    if (from !== memex.vault.marks) count += Number(!!updated.add(from));
  }
  const [itself, ...linking] = Array.from(splices.values(), (each) => ({
    ...changeOf(each.source, each.own),
    altersSettings: true,
  }));
  const others = [...carryLedger(memex, linking), ...linking];
  const copy = {
    file: to.file,
    expected: null,
    splices: [{ start: 0, end: 0, text: applySplices(source.text, itself!.splices) }],
  };
  return {
    file: to.file,
    changes: to.file === old.file ? [itself!, ...others] : [copy, ...others, { ...changeOf(source, []), remove: true }],
    remarks: [
      ...(hidesName ? ["Its file keeps its name, as that would show a private title."] : []),
      ...(count > 0
        ? [`${counted(count, "link")} in ${counted(updated.size, "note")} ${count > 1 ? "are" : "is"} updated.`]
        : []),
      ...(broken.size > 0 ? [`Change the links in ${[...broken].join(", ")} by hand.`] : []),
    ],
  };
}
