// Adds and removes subscriptions. No message holds more of an address than its host.
import type { Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import { safeLine } from "../../formats/text/safe-line.ts";
import { nameKey } from "../../formats/org/titles.ts";
import { readInThread, type Year } from "../../notes/calendars/reading.ts";
import { COPIES, readSubscriptions, SUBSCRIPTIONS } from "../../notes/calendars/subscriptions.ts";
import type { Memex } from "../../notes/memex.ts";
import { announce } from "../../services/calendars/refresh.ts";
import { fetchCalendar } from "../../services/web/calendar.ts";
import { sha256 } from "../../vault/source.ts";

const WHERE = "Copy the address that your calendar gives for iCal or ICS; it starts with https:// or webcal://.";

function addressIn(typed: string): string {
  const text = typed.trim().replace(/^webcals?:/i, "https:");
  const url = /^https?:\/\/\S+$/i.test(text) && URL.canParse(text) ? new URL(text) : null;
  if (!url) throw new Problem("usage", "That is not a calendar's address.", `${WHERE} Put a file in the memex folder.`);
  if (url.username || url.password) throw new Problem("usage", "Memex does not sign in to calendars.", WHERE);
  url.hash = "";
  return url.href;
}

async function ownName(memex: Memex, id: string, host: string): Promise<string> {
  const [[facts = "[]"] = []] = await readInThread(memex, [{ copy: id }], [1970]);
  const name = (JSON.parse(facts) as Year["facts"])[0]?.name;
  // Some servers name a calendar by its address, and assistants see the name.
  return name && !name.includes("://") && !name.includes(host) ? name : "Calendar";
}

/** It is fetched first, so an address that does not work is not kept. */
export async function subscribe(memex: Memex, typed: string, named: string | undefined, job: Job): Promise<string> {
  const address = addressIn(typed);
  const others = readSubscriptions(memex);
  const isTaken = (name: string): boolean => others.some((other) => nameKey(other.name) === nameKey(name));
  const given = safeLine(named ?? "");
  const same = others.find((other) => other.address === address);
  if (same) throw new Problem("exists", `This calendar is here already, as ${same.name}.`, "Remove it to rename it.");
  if (isTaken(given)) throw new Problem("exists", `There is a calendar called ${given}.`, "Give another name.");
  if (given.includes("://"))
    throw new Problem("usage", "A calendar's name cannot be an address.", "Give a word or two.");
  const got = await fetchCalendar(address, { policy: memex.settings.fetch, signal: job.signal });
  if (got.state !== "calendar") {
    const cure = got.state === "retry" ? "Nothing was added; try again later." : "Nothing was added.";
    throw new Problem(got.state === "retry" ? "offline" : "refused", got.reason, cure);
  }
  const id = sha256(address).slice(0, 16);
  COPIES.file(id).write(memex.vault, { body: got.body.toString("base64") });
  const wanted = given || (await ownName(memex, id, new URL(address).hostname));
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted} ${count}`;
  const now = memex.clock().getTime();
  SUBSCRIPTIONS.file(id).write(memex.vault, {
    name,
    address,
    tried: now,
    fetched: now,
    hash: sha256(got.body),
    fault: null,
  });
  announce(memex);
  return name;
}

export function unsubscribe(memex: Memex, name: string): string {
  const all = readSubscriptions(memex);
  const found = all.find((one) => one.name === name) ?? all.find((one) => nameKey(one.name) === nameKey(name));
  if (!found) {
    const cure = "See `memex calendar list`. To stop showing a file, delete it or exclude it in MEMEX_AGENDA.";
    throw new Problem("not-found", "No calendar that was added by its address has that name.", cure);
  }
  SUBSCRIPTIONS.file(found.id).remove(memex.vault);
  COPIES.file(found.id).remove(memex.vault);
  announce(memex);
  return found.name;
}
