<script lang="ts">
  import { keysLabel } from "../../electron/keys-label.ts";
  import { syncWords } from "../../electron/status-words.ts";
  import { fileActions } from "../note/file-actions.ts";
  import { openNote, WRITING } from "../note/open.ts";
  import { pins } from "../note/pins.svelte.ts";
  import { trail } from "../note/trail.svelte.ts";
  import { app, navigate } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { openMenu } from "../ui/dialogs.svelte.ts";
  import Icon from "../ui/Icon.svelte";
  import Keys from "../ui/Keys.svelte";
  import { PaneSize } from "../ui/layout.svelte.ts";
  import Splitter from "../ui/Splitter.svelte";
  import WorkBar from "../ui/WorkBar.svelte";
  import { VIEWS } from "./views.ts";

  const { work, sync, attention, auto } = $derived(app.state);
  const shown = $derived(trail.current && "file" in trail.current ? trail.current.file : null);
  const width = new PaneSize(
    () => "sidebar",
    () => 184,
  );
</script>

<nav aria-label="Memex" style:--width="{width.value}px">
  {#each app.state.fault ? [] : WRITING as { label, keys, icon, run } (keys)}
    <button title="{label} ({keysLabel(keys, app.state.platform)})" onclick={run}>
      <Icon name={icon} /><span class="grow">{label}</span>
    </button>
  {/each}
  <hr />
  {#each VIEWS as { view, label, keys } (view)}
    <button
      aria-current={view === app.destination.view && !trail.current ? "page" : undefined}
      onclick={() => navigate({ view })}
    >
      <Icon name={view} />
      <span class="grow">{label}</span>
      {#if view === "activity" && attention.length > 0}
        <span class="chip warn">{attention.length}<span class="unseen"> to read</span></span>
      {:else}<Keys {keys} />{/if}
    </button>
  {/each}
  {#if pins.list.length > 0}<hr />{/if}
  {#each pins.list as { file, title } (file)}
    <button
      {title}
      aria-current={file === shown ? "page" : undefined}
      onclick={() => file === shown || openNote({ file })}
      oncontextmenu={(event) => openMenu(event, () => fileActions(file, title).slice(0, 2))}
    >
      <Icon name="pin" /><span class="grow cut">{title}</span>
    </button>
  {/each}
  <div class="status stack small">
    {#each work as job (job.id)}<WorkBar work={job} />{/each}
    {#if !auto && !app.state.fault}<p class="muted">Automation is paused</p>{/if}
    {#if sync && app.state.adopted}<p class="muted sync" data-state={sync.state}>{syncWords(sync)}</p>{/if}
  </div>
  <button onclick={() => call("popup show", {})}><Icon name="capture" /><span class="grow">Capture</span></button>
  <button onclick={() => call("app quit", {})}>
    <Icon name="quit" /><span class="grow">Quit</span><Keys keys="Mod+Q" />
  </button>
</nav>
<Splitter label="Width of the sidebar" size={width} min={52} max={320} unit="px" />

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 2px;
    width: var(--width);
    padding: 11px 8px 6px;
    overflow: hidden auto;
    container-type: inline-size;
    overflow: hidden auto;
    background: var(--panel);
  }
  button {
    gap: 9px;
    height: 32px;
    padding: 0 6px 0 10px;
    border: 0;
    background: none;
    text-align: start;
  }
  button :global(svg) {
    color: var(--muted);
  }
  button :global(kbd) {
    background: none;
    box-shadow: none;
    font-weight: 400;
  }
  button:hover,
  [aria-current] {
    background: var(--hover);
  }
  [aria-current] :global(svg),
  [aria-current] .grow {
    color: var(--accent);
  }
  hr {
    flex: none;
    margin: 3px 6px;
    border: 0;
    border-top: 1px solid var(--line);
  }
  @media (height < 580px) {
    nav button {
      height: 27px;
      min-height: 0;
    }
  }
  .status {
    margin-top: auto;
    padding: 10px;
  }
  .sync {
    position: relative;
    padding-left: 25px;
  }
  .sync::before {
    position: absolute;
    top: 5px;
    left: 4px;
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: var(--edge);
    content: "";
  }
  [data-state="synced"]::before {
    background: var(--good);
  }
  [data-state="paused"]::before {
    background: var(--warn);
  }
  @media (width < 720px) {
    nav {
      width: 52px;
    }
  }
  @container (width < 160px) {
    button :global(kbd) {
      display: none;
    }
  }
  /* The labels stay, for screen readers. */
  @container (width < 100px) {
    button .grow,
    .status > :global(*) {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
      white-space: nowrap;
    }
    button .chip {
      margin: -14px 0 0 -14px;
      padding: 0 4px;
    }
  }
</style>
