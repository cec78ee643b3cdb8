// Which drafts have an editor open, in any window. A lock goes with its window, so a crash leaves none behind.
const PREFIX = "draft ";

/** Returns a function that lets it go. */
export function holdDraft(id: string): () => void {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  void navigator.locks.request(PREFIX + id, () => released);
  return () => release();
}

export async function draftsInUse(): Promise<string[]> {
  const { held = [], pending = [] } = await navigator.locks.query();
  return [...held, ...pending].flatMap(({ name = "" }) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
}
