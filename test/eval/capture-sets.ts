import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readRows } from "../support/judged-notes.ts";

export interface Capture {
  text: string;
  kind: "fact" | "task" | "unusable";
  /** Null for a new one. */
  section: string | null;
  keep: string[];
  /** What must go; only Memex's own set says. */
  chatter?: string[];
  accented?: string;
}

export interface CaptureSet {
  sections: { name: string; facts: string[] }[];
  rows: Capture[];
}

export function readCaptures(dir: string): CaptureSet {
  const sections = JSON.parse(readFileSync(join(dir, "captures/sections.json"), "utf8"));
  return { sections, rows: readRows<Capture>(join(dir, "captures/captures.jsonl")) };
}

export function readOwnCaptures(): CaptureSet {
  const lines = readFileSync(new URL("own-captures.tsv", import.meta.url), "utf8").split("\n");
  const table = lines.filter((line) => line && !line.startsWith("#")).map((line) => line.split("\t"));
  const list = (cell = "") => cell.split("|").filter(Boolean);
  return {
    sections: table.filter(([kind]) => kind === "seed").map(([, name = "", ...facts]) => ({ name, facts })),
    rows: table
      .filter(([kind]) => kind !== "seed")
      .map(([place = "", text = "", chatter, keep]) => ({
        text,
        kind: place === "task" ? "task" : "fact",
        section: place === "task" || place === "new" ? null : place,
        keep: list(keep),
        chatter: list(chatter),
      })),
  };
}

export function knowledgeOf({ sections }: CaptureSet): string {
  return sections.map(({ name, facts }) => `* ${name}\n\n${facts.map((fact) => `- ${fact}\n`).join("")}\n`).join("");
}
