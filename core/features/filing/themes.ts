// The broad subjects in models/examples, which name a new section and steady a small one.
import { nameKey } from "../../formats/org/titles.ts";
import { type TermCounts, countInto, termsOf } from "../../formats/text/terms.ts";
import { centre, type Embed } from "../../formats/text/vectors.ts";
import type { Memex } from "../../notes/memex.ts";
import { readExamples } from "../../services/judge/examples.ts";

/** A section, or a theme that could become one. */
export interface SectionProfile {
  readonly title: string;
  readonly sample: string;
  readonly tags: readonly string[];
  readonly size: number;
  readonly bag: TermCounts;
  /** Null without an embedder. */
  readonly centre: Float32Array | null;
  /** The theme that a section holds, if any. */
  readonly theme?: Theme | undefined;
}

export interface Theme extends SectionProfile {
  /** By language. */
  readonly translations: Readonly<Record<string, string>>;
  /** A section of that theme, if there is one, takes this theme's notes too. */
  readonly broader: string;
  readonly names: ReadonlySet<string>;
}

async function readThemes(embed: Embed): Promise<Theme[]> {
  const rows = readExamples("themes");
  const facts = new Map(readExamples("theme-facts").map(([title = "", ...texts]) => [title, texts]));
  const texts = rows.map(([title = "", , , holds = ""]) => [holds, holds, ...(facts.get(title) ?? [])]);
  const vectors = await embed(texts.flat());
  const centres = texts.map(({ length }) => vectors && centre(vectors.splice(0, length)));
  return rows.map(([title = "", czech = "", others = "", holds = "", words = "", broader = ""], at) => ({
    title,
    translations: { cs: czech },
    broader: nameKey(broader),
    names: new Set([title, czech, ...others.split(" ")].map(nameKey)),
    sample: "",
    tags: [],
    size: 0,
    bag: countInto(new Map(), new Set(termsOf(`${title} ${holds} ${words}`))),
    centre: centres[at] ?? null,
  }));
}

/** By the embedder's fingerprint, which is empty for none. */
function keptThemes(): Map<string, readonly Theme[]> {
  return new Map();
}

export async function themesOf(memex: Memex, embed: Embed): Promise<readonly Theme[]> {
  const found = await memex.models.embedder();
  const fingerprint = found.state === "ready" ? found.model.fingerprint : "";
  const kept = memex.shared(keptThemes);
  const themes = kept.get(fingerprint) ?? (await readThemes(embed));
  // An embedder that failed just now gave no vectors, and is asked again next time.
  kept.set(themes[0]?.centre ? fingerprint : "", themes);
  return themes;
}

export function titlesOf({ title, translations }: Theme): string[] {
  return [title, ...Object.values(translations)];
}
