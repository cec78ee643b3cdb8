import { advise } from "../../base/advice.ts";
import { counted } from "../../base/wording.ts";
import { pruneStash } from "../../vault/stash.ts";
import type { Background } from "../background.ts";

const HOW_TO_RESTORE = advise("restore", "If that was not meant, restore it from Activity or with `memex restore`.");
const QUOTED = 3;

/** Offers, once, to restore what a stale save removed. Also drops the old copies of deleted attachments. */
export const historyBackground: Background = (memex, agent) => {
  /** Null stands for every file. */
  let changed: Set<string> | null = null;
  const look = agent.task("restore", async () => {
    const [{ findLostWrites, recordOffers, readOffers }, { isQuotable, wordsOfLost }] = await Promise.all([
      import("./overwritten.ts"),
      import("./restore.ts"),
    ]);
    const among = changed ?? undefined;
    changed = new Set();
    const lost = await findLostWrites(memex, among);
    const told = new Set(readOffers(memex).told);
    const fresh = lost.filter(({ key }) => !told.has(key));
    if (fresh.length === 0) return;
    recordOffers(memex, "told", fresh);
    const files = [...new Set(fresh.map(({ written }) => written.file))].join(", ");
    const all = wordsOfLost(fresh);
    const words = wordsOfLost(fresh.filter((write) => isQuotable(memex, write)));
    const quotes = words.slice(0, QUOTED).map((text) => `“${text.slice(0, 120)}”`);
    const rest = all.length - quotes.length;
    if (rest > 0) quotes.push(quotes.length > 0 ? `${rest} more` : counted(rest, "change"));
    memex.events.emit("notice", {
      kind: "overwritten",
      level: "attention",
      title: `A save to ${files} removed what Memex wrote`,
      body: `${quotes.join(", ")}. ${HOW_TO_RESTORE.text}`,
      advice: HOW_TO_RESTORE,
    });
  });
  // The pause lets a refile save its second file, and automation redo what it can work out again.
  const soon = agent.debounce(agent.timing.retry, look);
  agent.onChange((files) => {
    for (const file of files) changed?.add(file);
    soon();
  });
  agent.onWake(() => {
    changed = null;
    look();
  });
  agent.onWake(agent.task("prune", async () => pruneStash(memex.vault)));
};
