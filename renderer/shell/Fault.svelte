<script lang="ts">
  import { SETTING_KEYS } from "../../core/settings/types.ts";
  import type { ProblemData } from "../../core/base/problem.ts";
  import { app, shortPath } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { attempt } from "../ui/toast.svelte.ts";

  const { fault }: { fault: ProblemData } = $props();
  const setting = $derived(fault.code === "bad-setting" ? fault.details : undefined);
  const key = $derived(SETTING_KEYS.find((known) => setting?.resettable && known === setting.key));

  async function choose(): Promise<void> {
    const value = await call("choose path", { kind: "folder" });
    if (value) await call("settings set", { key: "MEMEX_DIR", value });
  }
</script>

<div class="stack" role="alert">
  {#if fault.code === "no-folder"}
    <h1>The memex folder is missing</h1>
    <p>
      Your notes are not at {shortPath(app.state.dir)}. If they are on a drive, connect that, and Memex carries on by
      itself.
    </p>
    <p class="muted">
      You can still capture: what you type waits safely, and goes into the inbox when the folder is back.
    </p>
    <div class="row">
      <button class="primary" onclick={() => attempt(choose)}>Choose the folder…</button>
      <button onclick={() => attempt(() => call("init", {}))}>Create a new one there</button>
    </div>
  {:else}
    <h1>{fault.code === "bad-setting" ? "A setting needs fixing" : "Memex cannot open your notes"}</h1>
    <p>{fault.message} {fault.cure}</p>
    <p class="muted">
      Filing and sync wait until it is fixed, and then carry on by themselves.
      {app.state.dir ? "You can still capture." : "The capture popup keeps what you type."}
    </p>
    <div class="row">
      {#if key}<button class="primary" onclick={() => attempt(() => call("setting reset", { key }))}>
          Restore its default
        </button>{/if}
      <button onclick={() => attempt(() => call("open settings file", {}))}>Open the settings file</button>
      <button onclick={() => attempt(() => call("app retry", {}))}>Try again</button>
    </div>
  {/if}
</div>

<style>
  .stack {
    max-width: 500px;
    margin: auto;
    padding: 20px;
    overflow-wrap: anywhere;
  }
  h1 {
    font-size: 20px;
  }
</style>
