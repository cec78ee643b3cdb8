// Which drafts have an editor open, in any window. A lock goes with its window, so a crash leaves none behind.
import type { Opened } from "../../core/features/editing/editing.ts";

const PREFIX = "draft ";

/** Resolves, once it is held, to a function that lets it go. */
function holdDraft(id: string): Promise<() => void> {
  return new Promise((held) => {
    void navigator.locks.request(PREFIX + id, { mode: "shared" }, () => new Promise<void>((release) => held(release)));
  });
}

/** One window at a time, as opening a draft clears away those that no editor holds yet. */
export function openDraft(
  open: (inUse: string[]) => Promise<Opened>,
): Promise<{ opened: Opened; release: () => void }> {
  return navigator.locks.request("opening", async () => {
    const opened = await open(await draftsInUse());
    return { opened, release: await holdDraft(opened.id) };
  });
}

export async function draftsInUse(): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name = "" }) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
}
