// Completes a link after `[[`, and a tag after `:` in a headline or `#` in Markdown.
import type { Completion, CompletionContext, CompletionResult, CompletionSource } from "@codemirror/autocomplete";
import type { EditorView } from "@codemirror/view";
import { isMarkdownFile } from "../../core/formats/links/find.ts";
import { isOrgFile } from "../../core/formats/org/file-names.ts";
import { formatLink } from "../../core/formats/org/links.ts";
import { searchForm } from "../../core/formats/text/words.ts";
import type { Hit } from "../../core/services/search/hit.ts";
import { call } from "../ui/bridge.ts";
import { attempt } from "../ui/toast.svelte.ts";
import { createLinked, type Linking } from "./links.ts";

const MAX_NOTES = 7;

function pathFrom(from: string, to: string): string {
  const [here, there] = [from.split("/").slice(0, -1), to.split("/")];
  const shared = here.findIndex((part, at) => part !== there[at]);
  const common = shared < 0 ? here.length : shared;
  return "../".repeat(here.length - common) + there.slice(common).join("/");
}

function orgLink({ id, file, line, title, kind, page }: Hit, from: string): string {
  const within = page ? `::${page}` : line > 1 && kind !== "note" && /\.org$/i.test(file) ? `::*${title}` : "";
  return formatLink(id ? `id:${id}` : `file:${pathFrom(from, file)}${within}`, title);
}

/** By the note's name alone, unless that leads to another. */
async function wikiLink({ file, line, title, kind, page }: Hit, from: string): Promise<string> {
  const path = file.replace(/\.md$/i, "");
  const name = path.slice(path.lastIndexOf("/") + 1);
  const { place } = await call("resolve", { link: name, from, wiki: true });
  const words = title.replaceAll(/[[\]|#^]/g, "").trim();
  const isHeading = line > 1 && kind !== "note" && isMarkdownFile(file);
  const target = (place?.file === file ? name : path) + (page ? `#page=${page}` : isHeading ? `#${words}` : "");
  return isHeading || words === target ? `[[${target}]]` : `[[${target}|${words}]]`;
}

/** Closing brackets that were there already are taken in. */
function insertLink(view: EditorView, link: string, from: number, to: number): void {
  const end = to + (view.state.sliceDoc(to, to + 2) === "]]" ? 2 : 0);
  const selection = { anchor: from + link.length };
  view.dispatch({ changes: { from, to: end, insert: link }, selection, userEvent: "input.complete" });
}

/** `isPrivate`: all of the text is, so private titles may be written into it. */
export function completions(linking: Linking, isPrivate: boolean): CompletionSource[] {
  const { file } = linking;
  const isOrg = isOrgFile(file);
  const links = async (context: CompletionContext): Promise<CompletionResult | null> => {
    const typed = context.matchBefore(/\[\[[^[\]|\n]{0,80}/);
    const query = typed?.text.slice(2).trim() ?? "";
    if (!typed || /^[a-z]+:\S/.test(query)) return null;
    const { hits } = await call("search", { query, limit: 20, keyword: true, recent: true });
    // The note itself holds what is being typed.
    const isOwn = (hit: Hit): boolean => hit.file === file && !hit.title.toLowerCase().includes(query.toLowerCase());
    const notes = hits.filter(
      (hit) => hit.kind !== "fact" && (isPrivate || !hit.private) && !hit.waiting && !isOwn(hit),
    );
    // Search ranks by all of a note's words, and a link is typed by its title.
    const rank = ({ title }: Hit): number => {
      const at = searchForm(title).indexOf(searchForm(query));
      return at < 0 ? 2 : Math.sign(at);
    };
    const shown = notes.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_NOTES);
    const options = await Promise.all(
      shown.map(async (hit): Promise<Completion> => {
        const link = isOrg ? orgLink(hit, file) : await wikiLink(hit, file);
        return { label: hit.title, detail: hit.file, apply: (view, _, from, to) => insertLink(view, link, from, to) };
      }),
    );
    const create: Completion = {
      label: `Create “${query}”`,
      detail: "a new note",
      apply(view, _, from, to) {
        insertLink(view, `[[${query}]]`, from, to);
        void attempt(() => createLinked(view, linking, query, from));
      },
    };
    const isNew =
      /^[^*#./~][^#]*$/.test(query) && !hits.some(({ title }) => title.toLowerCase() === query.toLowerCase());
    return { from: typed.from, filter: false, options: isNew ? [...options, create] : options };
  };
  const tags = async (context: CompletionContext): Promise<CompletionResult | null> => {
    const line = context.state.doc.lineAt(context.pos);
    const before = line.text.slice(0, context.pos - line.from);
    const [, word] =
      (isOrg ? /^(?:\*+ .*\s|#\+filetags:\s*):(?:[^\s:]+:)*([^\s:]*)$/i : /\s#([^\s#]*)$/).exec(before) ?? [];
    if (word === undefined) return null;
    const known = (await call("capture completions", {})).tags;
    return {
      from: context.pos - word.length,
      options: known.map((label) => ({ label, apply: isOrg ? `${label}:` : label })),
      validFor: /^[^\s:]*$/,
    };
  };
  return [links, tags];
}
