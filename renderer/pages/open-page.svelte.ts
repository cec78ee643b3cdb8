import { itemsOf, type Page, type PageItem } from "../../core/services/search/page.ts";
import { openPlace } from "../note/open.ts";
import { call } from "../ui/bridge.ts";
import { pick, prompt } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { LiveQuery } from "../ui/query.svelte.ts";
import { sayDone } from "../ui/toast.svelte.ts";

const FIRST_LIMIT = 50;
const MAX_MERGE_CHOICES = 300;
const MAX_SAVED = 1000;

function openSource({ file, page, quoteLine }: PageItem): Promise<unknown> {
  return openPlace({ file, line: page ?? quoteLine });
}

async function pickSource(page: Page): Promise<void> {
  const choices = itemsOf(page).map((item) => ({ label: item.text, note: item.date ?? item.file, value: item }));
  const item = await pick({ title: "Open the source of…", choices });
  if (item) await openSource(item);
}

async function merge({ name }: Page): Promise<string | null> {
  const { rows } = await call("library", { shelf: "pages", limit: MAX_MERGE_CHOICES });
  const into = await pick({
    title: `Merge ${name} into…`,
    choices: rows.filter(({ title }) => title !== name).map(({ title }) => ({ label: title, value: title })),
    create: (typed) => ({ label: typed, note: "Another name", value: typed }),
  });
  if (into === null) return null;
  const merged = await call("page merge", { name, into });
  sayDone(merged.message, merged);
  return into;
}

async function split(page: Page): Promise<void> {
  const { name, aliases, related } = page;
  const chosen = await pick<{ other?: string; with?: string[]; mention?: string[] }>({
    title: "Choose one, or type a word that tells them apart",
    heading: `Who or what is not this ${name}?`,
    choices: [
      ...[...aliases, ...related].map((other) => ({ label: other, note: "Name", value: { other } })),
      ...itemsOf(page).map(({ text, date, key }) => ({ label: text, note: date ?? "", value: { mention: [key] } })),
    ],
    create: (word) => ({ label: word, note: "All mentions with this word", value: { with: [word] } }),
  });
  if (!chosen) return;
  const text = `${name} (${chosen.with?.[0] ?? "other"})`;
  const other = chosen.other ?? (await prompt({ title: "Name the other page", verb: "Split", text }));
  if (other === null) return;
  const done = await call("page split", { ...chosen, name, other });
  sayDone(done.message, done);
}

async function save({ name }: Page): Promise<void> {
  const saved = await call("page save", { name, limit: MAX_SAVED });
  sayDone(saved.message, saved);
}

/** The page beside a list, and what can be done with it. Create it while a component is being set up. */
export class OpenPage {
  private readonly chosen: () => string | null | undefined;
  private readonly name = $derived.by(() => this.chosen() ?? undefined);
  private raised = $state.raw({ name: "", limit: FIRST_LIMIT });
  private readonly limit = $derived(this.raised.name === this.name ? this.raised.limit : FIRST_LIMIT);
  readonly query: LiveQuery<Page & { asked: string }>;
  /** Shows another name's page. */
  readonly goTo: (name: string) => void;
  /** The page that is shown is still that of another row. */
  readonly lags = $derived.by(() => !!this.name && !this.query.error && this.query.value?.asked !== this.name);

  constructor(chosen: () => string | null | undefined, goTo: (name: string) => void) {
    this.chosen = chosen;
    this.goTo = goTo;
    this.query = new LiveQuery(() => {
      const { name, limit } = this;
      return name ? call("page", { name, limit }).then((page) => ({ ...page, asked: name })) : undefined;
    });
  }

  showMore(): void {
    this.raised = { name: this.name ?? "", limit: this.limit * 4 };
  }

  get actions(): Action[] {
    const page = this.name ? this.query.value : undefined;
    if (!page) return [];
    return [
      { label: "Open a source…", keys: "Enter", run: () => pickSource(page) },
      { label: "Save as a note", keys: "Mod+S", run: () => save(page) },
      { label: "Merge into…", keys: "Mod+M", run: () => merge(page).then((into) => into && this.goTo(into)) },
      { label: "Split…", keys: "Mod+Shift+S", run: () => split(page) },
    ];
  }
}
