import { call } from "../ui/bridge.ts";
import { pick } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { say } from "../ui/toast.svelte.ts";
import type { Link } from "./context.ts";
import { copy } from "./copy.ts";
import type { NoteDocument } from "./document.ts";
import { fileName, kindOf } from "./file-kinds.ts";
import { nodesIn } from "./nodes.ts";

async function fileOf({ url, from, wiki }: Link): Promise<string | null> {
  const { file } = await call("resolve", { link: url, from, wiki });
  if (!file) say({ text: `${fileName(url)} is not in the folder.`, failed: true });
  return file;
}

async function copyText(link: Link): Promise<void> {
  const path = await fileOf(link);
  if (!path) return;
  say({ text: "Reading the picture…", lasting: true });
  const { text, remark } = await call("text", { path });
  if (text) await copy(text);
  else say({ text: remark ?? "No text was found in this picture.", failed: true });
}

async function open(link: Link): Promise<void> {
  const file = await fileOf(link);
  if (file) await call("open note", { file, line: 1 });
}

/** The context menu of one picture. */
export function pictureActions(link: Link): Action[] {
  return [
    { label: "Copy the text in this picture", keys: "Mod+Shift+T", run: () => copyText(link) },
    { label: "Open the picture", keys: "Mod+O", run: () => open(link) },
  ];
}

/** The same from the keyboard, for any picture of a note. */
export function pictureTextActions(note: NoteDocument, from: string): Action[] {
  const run = async (): Promise<void> => {
    const choices = [...nodesIn(note.tree)].flatMap((node) =>
      node.type === "image" && kindOf(node.url) === "picture"
        ? { label: node.alt || fileName(node.url), value: { url: node.url, from, wiki: node.data?.wiki } }
        : [],
    );
    const link = choices.length === 1 ? choices[0]?.value : await pick({ title: "Copy from which picture?", choices });
    if (link) await copyText(link);
  };
  const hasPicture = note.has(
    (node) => node.type === "image" && kindOf(node.url) === "picture",
    /\.(?:png|jpe?g|webp)\b/i,
  );
  return hasPicture ? [{ label: "Copy a picture’s text", keys: "Mod+Shift+T", run }] : [];
}
