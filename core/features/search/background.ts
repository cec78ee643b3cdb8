import type { Background } from "../background.ts";
import { modelOffers } from "../../services/models/upgrade.ts";
import { migrateOnce } from "../../vault/migrations.ts";
import { embedBacklog } from "../../services/search/embedding.ts";
import { indexOf, updateIndex } from "../../services/search/index-thread.ts";

/** Embedding starts once the notes have rested this long, so that a note being typed is not embedded at every save. */
const REST_MS = 3000;

export const searchBackground: Background = (memex, agent) => {
  // Made first, so that it has heard of a change by the time that the listener below runs.
  const index = indexOf(memex);
  index.agent = true;
  const embed = agent.task("embed", async (job) => {
    const found = memex.vault.exists() ? await memex.models.embedder() : null;
    if (found?.state === "ready") await embedBacklog(memex, found.model, job);
  });
  const embedSoon = agent.debounce(Math.min(REST_MS, agent.timing.quiet), embed);
  const readDocuments = agent.task("documents", (job) => index.readDocuments(job).then(embedSoon));
  let thorough = false;
  const update = agent.task("index", async (job) => {
    if (!memex.vault.exists()) return;
    const whole = thorough;
    thorough = false;
    await updateIndex(memex, job.progress, whole);
    if (index.unread > 0) readDocuments();
    embedSoon();
  });

  agent.onWake(() => {
    // The watcher is running by now, so one full look is enough.
    index.watched = true;
    thorough = true;
    update();
  });
  agent.onChange(update);
  // The watcher takes seconds to start in a large memex, and the first search should not wait for it.
  update();
  agent.task("model offers", async () => {
    for (const { model, title, message: body, advice } of memex.vault.exists() ? modelOffers(memex.settings) : []) {
      await migrateOnce(memex.vault, `offer ${model.name}`, async () => {
        memex.events.emit("notice", { kind: "model-offer", level: "attention", title, body, advice });
      });
    }
  })();
  // A model that was downloaded meanwhile announces nothing.
  agent.every(agent.timing.rescan, embed);
};
