import type { Heading, Root } from "mdast";
import { withoutSourceLinks } from "../../core/formats/org/source-link.ts";
import { NEIGHBOUR_TITLES } from "../../core/services/search/neighbour-titles.ts";
import type { Place } from "../../core/services/search/reader.ts";
import { offerToCreate } from "../note/open.ts";
import { call } from "../ui/bridge.ts";
import { pick } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { LiveQuery } from "../ui/query.svelte.ts";
import { copyActions } from "./copy.ts";
import type { Link } from "./context.ts";
import { lastDocument, NoteDocument } from "./document.ts";
import { isWeb } from "./file-kinds.ts";
import { linksOf } from "./links.ts";
import { nodesIn, textNode } from "./nodes.ts";
import { pictureTextActions } from "./picture-text.ts";
import { plainText } from "./plain-text.ts";
import { type Part, readSource, type Target, tick } from "./read-source.ts";

export type { Part };

/** Whether the graph is drawn. Its library is loaded only once it is. */
export const graph = $state({ shown: false });

/** The note beside a list: that of the chosen row, or one that its links have led to. */
export class Preview {
  private readonly origin: () => Target | undefined;
  private readonly originKey = $derived.by(() => JSON.stringify(this.origin() ?? null));
  /** It starts again with each row, also one that was chosen before. */
  private way = $derived({ from: this.originKey, trail: [] as Place[], at: 0 });
  /** Where links have led, if anywhere. */
  readonly followed = $derived(this.way.trail[this.way.at - 1]);
  readonly canGoOn = $derived(this.way.at < this.way.trail.length);
  private readonly target = $derived(this.followed ?? (JSON.parse(this.originKey) as Target | null));

  readonly reading;
  readonly neighbours;
  /** The note that is shown is still that of another row. */
  readonly lags = $derived.by(() => !!this.target && !this.reading.error && this.reading.value?.target !== this.target);
  private readonly documentOf = lastDocument();
  readonly note = $derived.by(() => this.documentOf(this.reading.value?.source ?? { text: "", format: "text" }));
  /** Where a link within the note that is shown has led. */
  revealed: { target: unknown; line: number } | undefined = $state.raw();

  constructor(origin: () => Target | undefined) {
    this.origin = origin;
    this.reading = new LiveQuery(() => {
      const { target } = this;
      if (!target) return undefined;
      // What is acted on must be what is on the screen, also while the next row is still being read.
      return readSource(target).then((note) => ({ ...note, target }));
    });
    // They take longer than the note, and the index answers one call at a time.
    this.neighbours = new LiveQuery(() =>
      this.target && !this.lags ? call("neighbours", { ...this.target, limit: 6 }) : undefined,
    );
  }

  go({ file, line }: Place): void {
    const { from, trail, at } = this.way;
    this.way = { from, trail: [...trail.slice(0, at), { file, line }], at: at + 1 };
  }

  step(by: 1 | -1): void {
    this.way = { ...this.way, at: this.way.at + by };
  }

  async follow({ url: link, from, wiki }: Link): Promise<void> {
    if (isWeb(link)) return call("open link", { url: link });
    const { place, file } = await call("resolve", { link, from, wiki });
    if (file && (!place || /\.pdf$/i.test(file))) await call("open note", { file, line: place?.line ?? 1 });
    else if (place && this.shows(place)) this.revealed = { target: this.target, line: place.anchorLine ?? place.line };
    else if (place) this.go({ file: place.file, line: place.anchorLine ?? place.line });
    else await offerToCreate(link, from);
  }

  /** Whether a place is further down in what is being read. */
  private shows({ file, line, anchorLine = line }: Place): boolean {
    const shown = this.reading.value;
    if (shown?.file !== file || shown.kind === "fact") return false;
    return anchorLine > shown.firstLine && anchorLine < shown.firstLine + this.note.text.split("\n").length - 1;
  }

  private whole(): Root {
    const shown = this.reading.value;
    if (!shown) return this.note.tree;
    const { children } = new NoteDocument({ ...shown.source, text: withoutSourceLinks(shown.source.text) }).tree;
    const [first] = children;
    const isTitled = shown.kind === "fact" || (first?.type === "heading" && plainText(first) === shown.title);
    const title: Heading = { type: "heading", depth: 1, children: [textNode(shown.title)] };
    return { type: "root", children: isTitled ? children : [title, ...children] };
  }

  /** What is shown above the note. */
  get title(): string {
    const { kind, path = [], file = "", title = "" } = this.reading.value ?? {};
    return kind === "fact" ? (path.at(-1) ?? file) : title;
  }

  get actions(): Action[] {
    const { note, title } = this;
    const [shown, around] = [this.reading.value, this.neighbours.value];
    type Choice = { label: string; note: string; value: () => void | Promise<void> };
    const neighbours = NEIGHBOUR_TITLES.slice(1).flatMap(([name, heading]) =>
      (around?.[name] ?? []).map((hit) => ({ label: hit.title, note: heading, value: () => this.go(hit) })),
    );
    // The choices are made only when they are asked for, as that parses the whole of a long note.
    const links = (): Choice[] => [
      ...linksOf(note).map(({ url, wiki, label }) => ({
        label,
        note: url.startsWith("id:") ? "Link" : url,
        value: () => this.follow({ url, wiki, from: shown?.file ?? "" }),
      })),
      ...neighbours,
    ];
    const boxes = (): Choice[] =>
      [...nodesIn(note.tree)].flatMap((node) => {
        const line = node.data?.line;
        if (!shown || node.type !== "listItem" || typeof node.checked !== "boolean" || line === undefined) return [];
        const value = (): Promise<void> => tick(shown, note, line);
        return { label: plainText(node.children[0] ?? node), note: node.checked ? "Untick" : "Tick", value };
      });
    const choosing = (heading: string, among: () => Choice[]) => async () =>
      (await pick({ title: heading, choices: among() }))?.();
    const hasLinks =
      neighbours.length > 0 || (note.isLong ? /\[\[|\]\(|:\/\//.test(note.text) : linksOf(note).length > 0);
    const hasBoxes = note.has((node) => node.type === "listItem" && typeof node.checked === "boolean", / \[[ xX-]\] /);
    const hasCode = note.has(({ type }) => type === "code", /```|~~~|#\+begin_(?:src|example)/i);
    const printing = (): Promise<typeof import("./print.ts")> => import("./print.ts");
    return [
      ...(hasLinks ? [{ label: "Follow a link…", keys: "Mod+L", run: choosing("Follow a link", links) }] : []),
      ...(this.followed ? [{ label: "Back", keys: "Esc", run: () => this.step(-1) }] : []),
      ...(hasBoxes ? [{ label: "Tick an item…", keys: "Mod+B", run: choosing("Tick which item?", boxes) }] : []),
      ...(shown ? copyActions(() => this.whole(), hasCode) : []),
      ...(shown ? pictureTextActions(note, shown.file) : []),
      ...(shown && shown.kind !== "page"
        ? [
            { label: "Print…", keys: "Mod+P", run: async () => (await printing()).printNote(shown, note, title) },
            {
              label: "Save as PDF…",
              keys: "Mod+Shift+P",
              run: async () => (await printing()).saveAsPdf(shown, note, title),
            },
          ]
        : []),
      {
        label: graph.shown ? "Hide the graph" : "Show the graph",
        keys: "Mod+Shift+G",
        run: () => (graph.shown = !graph.shown),
      },
    ];
  }
}
