// Words a citation by author and year. A key that no bibliography has is shown as it is.
import type { Reference } from "../../core/formats/bibtex.ts";
import type { Citation } from "../../core/formats/citations.ts";

type References = Readonly<Record<string, Reference>>;

function referenceOf(references: References, key: string): Reference | undefined {
  return Object.hasOwn(references, key) ? references[key] : undefined;
}

function shortNames({ authors, title }: Reference): string {
  return authors.length > 2 || authors[1] === "others" ? `${authors[0]} et al.` : authors.join(" and ") || title;
}

export function citationWords({ cited, narrative }: Citation, references: References): string {
  const works = cited.map(({ key, prefix, suffix }) => {
    const reference = referenceOf(references, key);
    const [name, year] = reference ? [shortNames(reference), reference.year] : [key, ""];
    const after = [year, suffix].filter(Boolean).join(", ");
    const rest = after && (narrative ? ` (${after})` : year ? ` ${after}` : `, ${after}`);
    return `${prefix} ${name}${rest}`.trim();
  });
  return narrative ? works.join("; ") : `(${works.join("; ")})`;
}

export function referenceWords({ authors, year, title, venue }: Reference): string {
  const names = authors.join(", ").replace(/, others$/, " et al.");
  const parts = [`${names}${year && ` (${year})`}`.trim(), title, venue].filter(Boolean);
  return parts.map((part) => (/[.?!]$/.test(part) ? part : `${part}.`)).join(" ");
}

/** In full, one work a line. */
export function citationTitle({ cited }: Citation, references: References): string {
  const works = cited.map(({ key }) => {
    const reference = referenceOf(references, key);
    return reference ? referenceWords(reference) : `No bibliography has ${key}.`;
  });
  return works.join("\n");
}
