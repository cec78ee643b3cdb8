// Forget, edit, move and import: each shows the exact lines first, and then applies one candidate.
import { BULLET } from "../../core/formats/org/items.ts";
import { withoutLinks } from "../../core/formats/org/links.ts";
import { withoutSourceLinks } from "../../core/formats/org/source-link.ts";
import type { Reading } from "../../core/services/search/reader.ts";
import { call, type Output } from "../ui/bridge.ts";
import { confirm, pick, prompt } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { say, sayDone } from "../ui/toast.svelte.ts";

type Candidate = Output<"forget">["candidates"][number];

function placeOf({ file, place }: Candidate): string {
  return [file, place].filter(Boolean).join(" › ");
}

async function review(
  { candidates }: Output<"forget">,
  verb: string,
  done: string,
  none = "There is nothing to change.",
): Promise<void> {
  if (candidates.length === 0) return say({ text: none });
  const choices = candidates.map((value) => ({
    label: withoutLinks(value.before).split("\n")[0] ?? "",
    note: value.kind,
    value,
  }));
  const chosen = candidates.length === 1 ? candidates[0] : await pick({ title: `${verb} which?`, choices });
  if (!chosen) return;
  const title = chosen.kind === "import" ? "Add these to your notes?" : `${verb} this ${chosen.kind}?`;
  const changes = [{ ...chosen, place: placeOf(chosen) }];
  if (await confirm({ title, verb, changes, note: "Nothing has changed yet. Activity can undo it later." })) {
    sayDone(done, await call("confirm", { token: chosen.token }));
  }
}

/** A fact's own words, without its bullet and the link to its source, which an edit keeps. */
function wordsOf({ kind, text, title }: Reading): string {
  if (kind !== "fact") return title;
  return withoutSourceLinks(text.replace(BULLET, "")).trim();
}

export function changeActions(note: Reading): Action[] {
  const query = `${note.file}:${note.line}`;
  async function edit(): Promise<void> {
    const to = await prompt({
      title: note.kind === "fact" ? "Reword this fact" : "Change the title",
      verb: "Preview",
      text: wordsOf(note),
    });
    if (to) await review(await call("edit", { query, to }), "Change", "Changed.");
  }
  async function move(): Promise<void> {
    const { sections } = await call("note sections", {});
    const to = await pick({
      title: "Move to the section…",
      choices: sections.map((title) => ({ label: title, value: title })),
      create: (title) => ({ label: title, note: "New section", value: title }),
    });
    if (to) await review(await call("refile", { query, to }), "Move", `Moved to ${to}.`);
  }
  return [
    { label: "Edit…", keys: "Mod+E", run: edit },
    {
      label: "Forget…",
      keys: "Mod+D",
      run: async () => review(await call("forget", { query }), "Forget", "Forgotten."),
    },
    ...(note.kind === "fact" || note.kind === "entry"
      ? [{ label: "Move to a section…", keys: "Mod+M", run: move }]
      : []),
  ];
}

export async function importMarkdown(): Promise<void> {
  const path = await call("choose path", { kind: "markdown" });
  if (path)
    await review(
      await call("import", { path }),
      "Import",
      "Imported.",
      "Your notes already have all that is in that file.",
    );
}
