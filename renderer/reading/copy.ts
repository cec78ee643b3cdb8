import type { Root } from "mdast";
import { call } from "../ui/bridge.ts";
import { pick } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { say } from "../ui/toast.svelte.ts";
import { nodesIn } from "./nodes.ts";
import { plainText } from "./plain-text.ts";
import { markdownOf } from "./to-markdown.ts";

export async function copy(text: string): Promise<void> {
  await call("copy", { text });
  say({ text: "Copied." });
}

/** `whole` gives all that is to be copied, its title included. */
export function copyActions(whole: () => Root, hasCode = false): Action[] {
  const copyCode = async (): Promise<void> => {
    const choices = [...nodesIn(whole())].flatMap((block) => {
      if (block.type !== "code") return [];
      const label = block.value.trim().split("\n", 1)[0] ?? "";
      return [
        { label, note: "As text", value: block.value },
        { label, note: "As Markdown", value: markdownOf(block) },
      ];
    });
    const text = await pick({ title: "Copy which code?", choices });
    if (text !== null) await copy(text);
  };
  return [
    { label: "Copy", keys: "Mod+Shift+C", run: () => copy(plainText(whole())) },
    { label: "Copy as Markdown", keys: "Mod+Shift+M", run: () => copy(markdownOf(whole())) },
    ...(hasCode ? [{ label: "Copy code…", keys: "Mod+Shift+K", run: copyCode }] : []),
  ];
}
