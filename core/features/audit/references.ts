// IDs and links, which can be judged only once every file has been read.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { createPacer } from "../../base/pacer.ts";
import { isProblem } from "../../base/problem.ts";
import { markupLines } from "../../formats/org/active-stamps.ts";
import { type Headline, lineAt, type OrgDocument, property } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { linkTarget, percentDecoded } from "../../formats/org/link-target.ts";
import { findLinks } from "../../formats/org/links.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { diskSpelling, isSafePath } from "../../vault/paths.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Rule } from "./finding.ts";

interface Place {
  readonly file: string;
  readonly line: number;
  readonly title: string;
}

export interface Fault extends Place {
  readonly rule: Rule;
  readonly message: string;
}

export function titleOf(file: string, doc: OrgDocument, headline: Headline | null): string {
  return plainTitle(headline ? headline.title : (doc.title ?? posix.basename(file)));
}

/** As Emacs compares them: whatever the case, spacing, cookies or links. */
function anchorKey(anchor: string): string {
  return plainTitle(anchor.replace(/^\*+\s*/, "*"))
    .normalize("NFC")
    .toLowerCase();
}

function anchorsOf(doc: OrgDocument): Set<string> {
  const names = doc.headlines.flatMap((entry) => [`*${entry.title}`, `#${property(entry, "CUSTOM_ID") ?? ""}`]);
  return new Set([...names, `#${property(doc, "CUSTOM_ID") ?? ""}`].map(anchorKey));
}

export class References {
  private readonly vault: Vault;
  private readonly ids = new Map<string, Place>();
  private readonly links: (Place & { target: string })[] = [];
  private readonly duplicates: Fault[] = [];

  constructor(vault: Vault) {
    this.vault = vault;
  }

  /** With `judged` false, the file only serves as a target. */
  add(file: string, doc: OrgDocument, judged: boolean): void {
    const [ids, links]: [(Place & { id: string })[], typeof this.links] = [[], []];
    for (const headline of [null, ...doc.headlines]) {
      const id = property(headline ?? doc, "ID");
      if (id) ids.push({ id, file, line: headline?.line ?? 1, title: titleOf(file, doc, headline) });
      const span = headline ?? { start: doc.start, end: doc.preambleEnd };
      if (!judged || !doc.text.slice(span.start, span.end).includes("[[")) continue;
      // What is not markup turns to blanks, so that offsets hold and a link may wrap over lines.
      let text = "";
      for (const line of markupLines(doc, span)) text += " ".repeat(line.start - span.start - text.length) + line.text;
      for (const { start, target } of findLinks(text)) {
        if (!/^(?:id:|[*#])/.test(target) && !/^(?:file(?:\+emacs)?:|\.\.?\/)/.test(target)) continue;
        links.push({ file, line: lineAt(doc, span.start + start), title: titleOf(file, doc, headline), target });
      }
    }
    // The copy keeps no slice of the file's text alive.
    const kept = structuredClone({ ids, links });
    for (const link of kept.links) this.links.push(link);
    for (const { id, ...place } of kept.ids) {
      const first = this.ids.get(id);
      if (!first) this.ids.set(id, place);
      else if (judged) {
        this.duplicates.push({ ...place, rule: "duplicate-id", message: `Same ID as ${first.file}:${first.line}` });
      }
    }
  }

  async faults(): Promise<Fault[]> {
    const [faults, pace] = [[...this.duplicates], createPacer()];
    const anchors = new Map<string, Set<string> | null>();
    const hasAnchor = (file: string, anchor: string): boolean => {
      if (!anchors.has(file)) anchors.set(file, this.readAnchors(file));
      return [anchor, percentDecoded(anchor)].some((spelling) => anchors.get(file)?.has(anchorKey(spelling)) ?? true);
    };
    for (const { target, ...place } of this.links) {
      if (!this.leadsSomewhere(place.file, target, hasAnchor)) {
        faults.push({ ...place, rule: "broken-link", message: `The link to ${target} leads nowhere` });
      }
      await pace();
    }
    return faults;
  }

  private readAnchors(file: string): Set<string> | null {
    try {
      return structuredClone(anchorsOf(this.vault.org(file).doc));
    } catch (error) {
      if (isProblem(error)) return null;
      throw error;
    }
  }

  /** A link out of the folder gets the benefit of the doubt: it may be good on another computer. */
  private leadsSomewhere(from: string, target: string, hasAnchor: (file: string, anchor: string) => boolean): boolean {
    const to = linkTarget(target, from) ?? { path: from, literal: from, search: target };
    if (to.path === undefined) return this.ids.has(to.id);
    const [{ dir }, anchor] = [this.vault, to.search];
    return [to.literal, to.path].some((path) => {
      const named = path.replace(/\/$/, "");
      if (/^(?:[~$\\]|[a-z]:)/i.test(named) || !isSafePath(named)) return true;
      const file = diskSpelling(dir, named);
      if (!existsSync(join(dir, file))) return false;
      return !/^[*#]/.test(anchor) || !isOrgFile(file) || hasAnchor(file, anchor);
    });
  }
}
