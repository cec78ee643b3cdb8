// Offers that are made once each, by a notice.
import * as z from "zod";
import { advise } from "../../base/advice.ts";
import type { Memex } from "../../notes/memex.ts";
import { sha256 } from "../../vault/source.ts";
import { StateFile } from "../../vault/state-file.ts";
import { findBacklog } from "./backlog.ts";
import { countedEntries, GIT_HISTORY_WARNING } from "./report.ts";
import { withdraw } from "./withdraw.ts";

const OFFERED = new StateFile("withdrawal-offers.json", z.object({ offered: z.array(z.string()) }));
const LAST_TIER = new StateFile("distill-tier.json", z.object({ tier: z.enum(["small", "capable"]) }));

const HOW_TO_WITHDRAW = advise("withdraw", "`memex withdraw` shows what, and with --apply removes it.");
const HOW_TO_REREAD = advise("distill-again", "`memex distill --again` rereads them.");

/** Tells the user of derived text whose source has become private, unless all of it has been offered before. */
export async function offerWithdrawal(memex: Memex): Promise<void> {
  const before = new Set(OFFERED.read(memex.vault)?.offered);
  const { items } = await withdraw(memex, false);
  const offered = items.map(({ text }) => sha256(text));
  const fresh = offered.some((key) => !before.has(key));
  if (fresh || offered.length < before.size) OFFERED.write(memex.vault, { offered });
  if (!fresh) return;
  const what =
    items.length === 1 ? `A ${items[0]?.kind === "fact" ? "fact" : "note"} was` : `${items.length} notes or facts were`;
  memex.events.emit("notice", {
    kind: "withdrawal-offer",
    level: "attention",
    title: "Withdraw notes from a private entry?",
    body: `${what} made from text that is now private. ${HOW_TO_WITHDRAW.text} ${GIT_HISTORY_WARNING}`,
    advice: HOW_TO_WITHDRAW,
  });
}

/** On a move from a small model to a capable one, tells the user of `distill --again`. */
export async function offerRereading(memex: Memex, alreadyAsked = false): Promise<void> {
  const chat = await memex.models.chat();
  if (chat.state !== "ready" || memex.dryRun) return;
  const [last, { tier }] = [LAST_TIER.read(memex.vault)?.tier, chat.model];
  if (last === tier) return;
  LAST_TIER.write(memex.vault, { tier });
  if (last !== "small" || alreadyAsked) return;
  const [all, unread] = [await findBacklog(memex, true), await findBacklog(memex, false)];
  const count = all.pending.length - unread.pending.length;
  if (count === 0) return;
  memex.events.emit("notice", {
    kind: "reread-offer",
    level: "attention",
    title: "Distill your logs again?",
    body: `${chat.model.name} may find ideas that a smaller model missed in the ${countedEntries(count)} that yielded nothing. ${HOW_TO_REREAD.text}`,
    advice: HOW_TO_REREAD,
  });
}
