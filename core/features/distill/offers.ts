// Offers that are made once each, by a notice.
import { join } from "node:path";
import * as z from "zod";
import type { Memex } from "../../notes/memex.ts";
import { sha256 } from "../../vault/source.ts";
import { readState, writeState } from "../../vault/state-file.ts";
import { findBacklog } from "./backlog.ts";
import { entries, GIT_KEEPS } from "./report.ts";
import { withdraw } from "./withdraw.ts";

const withdrawalShape = z.object({ v: z.literal(1), offered: z.array(z.string()) });
const tierShape = z.object({ v: z.literal(1), tier: z.enum(["small", "capable"]) });

/** Tells the user of derived text whose source has become private, unless all of it has been offered before. */
export async function offerWithdrawal(memex: Memex): Promise<void> {
  const path = join(memex.vault.state, "withdrawal-offers.json");
  const before = new Set(readState(path, withdrawalShape)?.offered);
  const { items } = await withdraw(memex, false);
  const offered = items.map(({ text }) => sha256(text));
  const fresh = offered.some((key) => !before.has(key));
  if (!memex.dryRun && (fresh || offered.length < before.size)) writeState(path, { v: 1, offered });
  if (!fresh) return;
  const what =
    items.length === 1 ? `A ${items[0]?.kind === "fact" ? "fact" : "note"} was` : `${items.length} notes or facts were`;
  memex.events.emit("notice", {
    kind: "withdrawal-offer",
    level: "attention",
    title: "Withdraw notes from a private entry?",
    body: `${what} made from text that is now private. \`memex withdraw\` shows what, and with --apply removes it. ${GIT_KEEPS}`,
  });
}

/** On a move from a small model to a capable one, tells the user of `distill --again`. */
export async function offerRereading(memex: Memex, alreadyAsked = false): Promise<void> {
  const chat = await memex.models.chat();
  if (chat.state !== "ready" || memex.dryRun) return;
  const path = join(memex.vault.state, "distill-tier.json");
  const [last, { tier }] = [readState(path, tierShape)?.tier, chat.model];
  if (last === tier) return;
  writeState(path, { v: 1, tier });
  if (last !== "small" || alreadyAsked) return;
  const [all, unread] = [await findBacklog(memex, true), await findBacklog(memex, false)];
  const count = all.pending.length - unread.pending.length;
  if (count === 0) return;
  memex.events.emit("notice", {
    kind: "reread-offer",
    level: "attention",
    title: "Distill your logs again?",
    body: `${chat.model.name} may find ideas that a smaller model missed. \`memex distill --again\` rereads the ${entries(count)} that yielded nothing.`,
  });
}
