<script lang="ts">
  import { inAppWords } from "../../electron/app-words.ts";
  import { keysLabel } from "../../electron/keys-label.ts";
  import { draftsInUse } from "../note/drafts.ts";
  import { trail } from "../note/trail.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { app, navigate } from "../ui/app.svelte.ts";

  const drafts = new LiveQuery(async () => {
    if (trail.current?.mode === "edit") return [];
    const unsaved = await call("editor drafts", {});
    const inUse = await draftsInUse();
    return unsaved.filter(({ id }) => !inUse.includes(id));
  });

  const message = $derived.by(() => {
    const { adopted, sync, hotkeys, platform } = app.state;
    const taken = Object.values(hotkeys).find((hotkey) => hotkey.taken);
    if (!adopted)
      return {
        text: "Automation is paused until you have seen what it would touch in this folder.",
        section: "folder",
      } as const;
    if (sync?.state === "paused")
      return { text: `Sync is paused. ${inAppWords(sync.reason ?? "", sync.advice)}`, section: "sync" } as const;
    return (
      taken &&
      ({ text: `Another program has the hotkey ${keysLabel(taken.keys, platform)}.`, section: "general" } as const)
    );
  });
</script>

{#if message && app.destination.view !== "settings"}
  <p class="row warn small">
    <span class="grow">{message.text}</span>
    <button class="link" onclick={() => navigate({ view: "settings", section: message.section })}>Review</button>
  </p>
{/if}
{#each (drafts.value ?? []).slice(0, 1) as { id, file, title } (id)}
  <p class="row accent small">
    <span class="grow cut">Your changes to “{title}” were not saved.</span>
    <button class="link" onclick={() => trail.push({ file, mode: "edit", draft: id })}>Keep editing</button>
  </p>
{/each}

<style>
  p {
    padding: 7px 18px;
  }
</style>
