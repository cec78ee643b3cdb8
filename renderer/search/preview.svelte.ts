import type { Place } from "../../core/services/search/reader.ts";
import { call } from "../ui/bridge.ts";
import { pick } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { LiveQuery } from "../ui/query.svelte.ts";
import { say } from "../ui/toast.svelte.ts";
import { linksIn, previewPieces } from "./org-pieces.ts";

type Target = Place | { id: string };

/** The note beside a list: that of the chosen row, or one that its links have led to. */
export class Preview {
  private readonly origin: () => Target | undefined;
  private readonly originKey = $derived.by(() => JSON.stringify(this.origin() ?? null));
  private visited: { from: string; trail: Place[] } = $state.raw({ from: "", trail: [] });
  private readonly trail = $derived(this.visited.from === this.originKey ? this.visited.trail : []);
  /** Where links have led, if anywhere. */
  readonly followed = $derived(this.trail.at(-1));
  private readonly target = $derived(this.followed ?? (JSON.parse(this.originKey) as Target | null));

  readonly reading;
  readonly neighbours;
  readonly pieces = $derived.by(() => previewPieces(this.reading.value?.body ?? "", this.reading.value?.format ?? ""));

  constructor(origin: () => Target | undefined) {
    this.origin = origin;
    this.reading = new LiveQuery(() => (this.target ? call("read", this.target) : undefined));
    this.neighbours = new LiveQuery(() => (this.target ? call("neighbours", { ...this.target, limit: 4 }) : undefined));
  }

  go({ file, line }: Place): void {
    this.visited = { from: this.originKey, trail: [...this.trail, { file, line }] };
  }

  back(): void {
    this.visited = { from: this.originKey, trail: this.trail.slice(0, -1) };
  }

  async follow(link: string): Promise<void> {
    if (/^(?:https?|mailto):/i.test(link)) return call("open link", { url: link });
    const { place } = await call("resolve", { link, from: this.reading.value?.file ?? "" });
    if (place) this.go(place);
    else say({ text: `${link} is not a note in this folder. Follow it from your editor.`, failed: true });
  }

  get actions(): Action[] {
    const { backlinks = [], related = [] } = this.neighbours.value ?? {};
    const choices = [
      ...linksIn(this.pieces).map(({ link, label }) => ({ label, note: link, value: () => this.follow(link) })),
      ...backlinks.map((hit) => ({ label: hit.title, note: "Links here", value: () => this.go(hit) })),
      ...related.map((hit) => ({ label: hit.title, note: "Related", value: () => this.go(hit) })),
    ];
    const choose = async (): Promise<void> =>
      (await pick<() => void | Promise<void>>({ title: "Follow a link", choices }))?.();
    return [
      ...(choices.length > 0 ? [{ label: "Follow a link…", keys: "Mod+L", run: choose }] : []),
      ...(this.followed ? [{ label: "Back", keys: "Esc", run: () => this.back() }] : []),
    ];
  }
}
