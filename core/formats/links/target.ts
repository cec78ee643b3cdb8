// What a link's target says, before any file is looked at.
import { unescapeOrg } from "../org/defuse.ts";
import { isOrgFile } from "../org/file-names.ts";
import type { LinkSyntax } from "./find.ts";

export interface LinkTarget {
  /** A `file` with an empty name is the one that the link stands in. `wiki` is a file's name, alias or end of path. */
  readonly kind: "id" | "file" | "attachment" | "denote" | "roam" | "wiki";
  readonly name: string;
  /** What follows `::`, or a `#` with what follows it. */
  readonly search: string;
}

export interface WrittenLink {
  readonly target: string;
  /** Where it is not known, as for a link clicked in the window, every reading that suits the file is tried. */
  readonly syntax?: LinkSyntax;
}

function split(kind: LinkTarget["kind"], text: string, mark: RegExp): LinkTarget {
  const at = text.search(mark);
  return {
    kind,
    name: (at < 0 ? text : text.slice(0, at)).trim(),
    search: at < 0 ? "" : text.slice(at).replace(/^::/, ""),
  };
}

const ORG_SEARCH = /::|(?<=\.(?:md|markdown|pdf))#/i;
const SCHEME = /^(file(?:\+\w+)?|docview|pdf(?:view|tools)?|attachment|id|denote|roam):/i;

/** Null for a link to the web, or of any other type that leads to no file. */
export function parseTarget({ target, syntax }: WrittenLink, from: string): LinkTarget | null {
  const text = unescapeOrg(target).trim();
  const [prefix = "", scheme] = SCHEME.exec(text)?.map((part) => part.toLowerCase()) ?? [];
  const rest = text.slice(prefix.length);
  if (scheme === "roam") return { kind: scheme, name: rest.trim(), search: "" };
  if (scheme === "id" || scheme === "denote" || scheme === "attachment") return split(scheme, rest, ORG_SEARCH);
  if (scheme)
    return split("file", rest.replace(/^\/\/(?:localhost)?(?=\/)/, "").replace(/^\/(?=[a-z]:)/i, ""), ORG_SEARCH);
  // A note's name may hold a colon, but then a space follows it, or it stands in a wiki link.
  const outside = syntax === "wiki" ? /^[a-z][\w+.-]+:\/\/|^mailto:/i : /^[a-z][\w+.-]+:(?![\s:])|^\/\//i;
  if (outside.test(text) && syntax !== "path") return null;
  if (!isOrgFile(from))
    return split(syntax === "wiki" ? "wiki" : "file", text.replace(/^([^#]+)(?=\^)/, "$1#"), /#|::/);
  const isPath = syntax === "path" || /^(?:(?:\.\.?|~)?\/|[a-z]:[\\/])/i.test(text);
  return isPath ? split("file", text, ORG_SEARCH) : { kind: "file", name: "", search: text };
}
