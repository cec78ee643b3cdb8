<!-- @component A note's versions in git, with what each changed. -->
<script lang="ts">
  import { inAppLabel } from "./version-words.ts";
  import { call } from "../ui/bridge.ts";
  import { dayWords } from "../ui/dates.ts";
  import { dialog, openMenu } from "../ui/dialogs.svelte.ts";
  import type { Action } from "../ui/keys.ts";
  import List from "../ui/List.svelte";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { Selection } from "../ui/selection.svelte.ts";
  import { attempt, sayDone } from "../ui/toast.svelte.ts";
  import Difference from "./Difference.svelte";

  const PAGE = 100;

  const { file }: { file: string } = $props();
  let limit = $state(PAGE);
  let withNow = $state(false);
  const listed = new LiveQuery(() => call("history", { file, limit }));
  const rows = $derived(
    (listed.value?.versions ?? []).map((version) => ({
      ...version,
      key: version.id,
      group: dayWords(new Date(version.time)),
    })),
  );
  const selection = new Selection(
    () => rows,
    () => file,
  );
  const chosen = $derived(selection.current?.id);
  const shown = new LiveQuery(() => (chosen ? call("history show", { file, version: chosen }) : undefined));
  const version = $derived(shown.value);
  const isCurrent = $derived(version?.text === version?.current);
  let list: HTMLElement | undefined = $state();

  async function restore(): Promise<void> {
    if (!chosen) return;
    const restored = await call("history restore", { file, version: chosen });
    sayDone(restored.message, restored);
  }

  export function actions(): Action[] {
    if (!chosen) return [];
    return [
      { label: "Restore this version", keys: "Mod+Enter", run: restore },
      { label: withNow ? "Show what it changed" : "Compare with now", keys: "Mod+D", run: () => (withNow = !withNow) },
    ];
  }

  $effect(() => {
    if (!dialog.question) list?.focus();
  });
</script>

{#if rows.length > 0}
  <div class="split">
    <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
    <div
      class="versions"
      role="group"
      aria-label="Versions"
      aria-activedescendant="versions-{selection.index}"
      tabindex="0"
      bind:this={list}
      onkeydown={(event) => selection.steer(event)}
    >
      <List
        id="versions"
        label="Versions"
        {selection}
        onclick={() => list?.focus()}
        onmenu={(event) => openMenu(event, actions)}
        onend={() => listed.value?.more && (limit = rows.length + PAGE)}
      >
        {#snippet row({ time, label })}
          <p class="time">{new Date(time).toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit" })}</p>
          <p class="cut muted small" title={label}>{inAppLabel(label)}</p>
        {/snippet}
      </List>
    </div>
    <section aria-label="Changes">
      <div class="row wrap bar">
        <div class="row choice" role="group" aria-label="Compare">
          <button aria-pressed={!withNow} onclick={() => (withNow = false)}>What it changed</button>
          <button aria-pressed={withNow} onclick={() => (withNow = true)}>Compared with now</button>
        </div>
        {#if version && isCurrent}<span class="chip">As it is now</span>
        {:else}<button class="primary" onclick={() => attempt(restore)}>Restore</button>{/if}
      </div>
      {#if shown.error}<p class="message bad" role="alert">{shown.error}</p>
      {:else if version}<Difference before={withNow ? version.current : version.previous} after={version.text} />{/if}
    </section>
  </div>
{:else}
  <div class="empty">
    {#if listed.error}<p class="message warn" role="alert">{listed.error}</p>
    {:else if listed.value}
      <h2>No versions yet</h2>
      <p class="muted">A version is kept each time that Memex or you commit this note.</p>
    {/if}
  </div>
{/if}

<style>
  .split {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / clamp(130px, 25%, 220px) minmax(0, 1fr);
    min-height: 0;
  }
  .versions {
    display: grid;
    min-height: 0;
    outline: 0;
  }
  .time {
    font-weight: 500;
  }
  section {
    display: flex;
    flex-direction: column;
    border-left: 1px solid var(--line);
  }
  .bar {
    min-height: 47px;
    padding: 8px 12px;
    border-bottom: 1px solid var(--line);
  }
  .choice {
    flex: 1 0 auto;
    gap: 2px;
  }
  .choice button {
    min-height: 26px;
    padding: 0 8px;
    border: 0;
    background: none;
    color: var(--muted);
    font-size: 12.5px;
  }
  .choice [aria-pressed="true"] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  section .message {
    margin: 12px;
  }
  .empty {
    display: grid;
    flex: 1;
    gap: 6px;
    place-content: center;
    padding: 20px;
    text-align: center;
  }
  h2 {
    font-size: 16px;
  }
</style>
