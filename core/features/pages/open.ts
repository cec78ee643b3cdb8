import { hidesPrivate, type Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import { pageKey } from "../../formats/text/names.ts";
import type { Memex } from "../../notes/memex.ts";
import { indexOf, updateIndex } from "../../services/search/index-thread.ts";
import { itemsOf, type Page } from "../../services/search/page.ts";

/** Throws a Problem if nothing that the job's audience may see has the name. */
export async function openPage(memex: Memex, name: string, limit: number, job: Job): Promise<Page> {
  if (!pageKey(name))
    throw new Problem("usage", "That name has no letters or digits.", "Name a person, a place or a subject.");
  const [index, hidePrivate] = [indexOf(memex), hidesPrivate(job)];
  if (!index.ready) await updateIndex(memex, job.progress, false);
  const page = await index.call("page", { name, limit, hidePrivate, hideCredentials: hidePrivate });
  if (itemsOf(page).length > 0) return page;
  throw new Problem("not-found", `Nothing mentions "${name}".`, "Search finds other spellings of it.");
}
