<script lang="ts">
  import type { Component } from "svelte";
  import type { SettingsSection } from "../../electron/contract.ts";
  import { app, navigate } from "../ui/app.svelte.ts";
  import Footer from "../ui/Footer.svelte";
  import Calendars from "./Calendars.svelte";
  import Folder from "./Folder.svelte";
  import General from "./General.svelte";
  import Help from "./Help.svelte";
  import Models from "./Models.svelte";
  import Notes from "./Notes.svelte";
  import Sync from "./Sync.svelte";
  import { provideValues } from "./values.svelte.ts";

  const SECTIONS: Record<SettingsSection, { title: string; Page: Component }> = {
    general: { title: "General", Page: General },
    folder: { title: "Folder", Page: Folder },
    models: { title: "Models", Page: Models },
    sync: { title: "Sync", Page: Sync },
    tasks: { title: "Tasks and privacy", Page: Notes },
    calendars: { title: "Calendars", Page: Calendars },
    help: { title: "Help", Page: Help },
  };
  const ORDER = Object.keys(SECTIONS) as SettingsSection[];

  const values = provideValues();
  const section = $derived(app.destination.section ?? "general");
  const { Page } = $derived(SECTIONS[section]);

  function turn(step: number): void {
    navigate({ view: "settings", section: ORDER.at((ORDER.indexOf(section) + step) % ORDER.length) });
  }

  function onkeydown({ key }: KeyboardEvent): void {
    if (key === "ArrowRight" || key === "ArrowLeft") turn(key === "ArrowRight" ? 1 : -1);
  }

  $effect(() => document.getElementById(`tab-${app.destination.section ?? "general"}`)?.focus());
</script>

<div class="row" role="tablist" aria-label="Settings">
  {#each ORDER as name (name)}
    <button
      id="tab-{name}"
      role="tab"
      aria-selected={name === section}
      aria-controls="panel"
      tabindex={name === section ? 0 : -1}
      onclick={() => navigate({ view: "settings", section: name })}
      {onkeydown}
    >
      {SECTIONS[name].title}
    </button>
  {/each}
</div>
{#key section}
  <div id="panel" role="tabpanel" aria-labelledby="tab-{section}">
    <div class="stack page">
      {#each values.list.value?.warnings ?? [] as warning (warning)}<p class="message warn">{warning}</p>{/each}
      {#if values.list.value}<Page />{/if}
    </div>
  </div>
{/key}
<Footer
  note="Changes apply at once"
  actions={[
    { label: "Previous", keys: "Mod+PageUp", run: () => turn(-1) },
    { label: "Next section", keys: "Mod+PageDown", run: () => turn(1) },
  ]}
/>

<style>
  [role="tablist"] {
    flex: none;
    gap: 2px;
    height: 54px;
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
  }
  [role="tab"] {
    padding: 0 8px;
    border: 0;
    background: none;
    color: var(--muted);
    outline-offset: -2px;
  }
  [role="tab"]:hover {
    background: var(--hover);
  }
  [role="tab"][aria-selected="true"] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  #panel {
    flex: 1;
    overflow-y: auto;
  }
  .page {
    max-width: 720px;
    margin: 0 auto;
    padding: 20px 28px 28px;
  }
  .page :global(h2) {
    font-size: 15px;
  }
  .page :global(* + h2) {
    margin-top: 6px;
    padding-top: 16px;
    border-top: 1px solid var(--line);
  }
</style>
