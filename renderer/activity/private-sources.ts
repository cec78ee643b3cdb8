import { GIT_HISTORY_WARNING } from "../../core/features/distill/report.ts";
import { call } from "../ui/bridge.ts";
import { confirm } from "../ui/dialogs.svelte.ts";
import { say, sayDone } from "../ui/toast.svelte.ts";

/** Shows what was made from entries that are private now, and removes it if the user agrees. */
export async function withdrawDerived(): Promise<void> {
  const { items } = await call("withdraw", {});
  if (items.length === 0) return say({ text: "Nothing was made from an entry that is now private." });
  const changes = items.map(({ file, line, text }) => ({ place: `${file}:${line}`, before: text, after: "" }));
  if (
    await confirm({
      title: "Withdraw what came from private entries?",
      verb: "Withdraw",
      changes,
      note: GIT_HISTORY_WARNING,
    })
  ) {
    sayDone("Withdrawn.", await call("withdraw", { apply: true }));
  }
}
