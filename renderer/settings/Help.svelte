<script lang="ts">
  import { app } from "../ui/app.svelte.ts";
  import { call, type Output } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { attempt } from "../ui/toast.svelte.ts";
  import EmacsTips from "./EmacsTips.svelte";

  const STATES = { ok: ["Fine", "good"], note: ["Note", ""], problem: ["Problem", "bad"] };

  const effort = new AsyncAction();
  let checks: Output<"doctor">["checks"] = $state.raw([]);
</script>

<h2>Memex {app.state.version}</h2>
<p class="muted">
  The check-up tries the folder, git and the models. The log holds no note text, so it is safe to share.
</p>
<p class="row">
  <button disabled={effort.busy} onclick={() => effort.run(async () => ({ checks } = await call("doctor", {})))}>
    {effort.busy ? "Checking…" : "Run a check-up"}
  </button>
  <button onclick={() => attempt(() => call("open log", {}))}>Open the log</button>
  <button onclick={() => attempt(() => call("open settings file", {}))}>Open the settings file</button>
</p>
{#if effort.error}<p class="message bad" role="alert">{effort.error}</p>{/if}
{#if checks.length > 0}
  <div class="checks" role="status">
    {#each checks as { name, state, detail }, index (index)}
      <span class="chip {STATES[state][1]}">{STATES[state][0]}</span><b>{name}</b><span>{detail}</span>
    {/each}
  </div>
{/if}
<h2>Emacs</h2>
<EmacsTips />

<style>
  .checks {
    display: grid;
    grid-template-columns: auto auto 1fr;
    gap: 6px 12px;
    align-items: baseline;
    overflow-wrap: anywhere;
  }
  .chip {
    text-align: center;
  }
  b {
    font-weight: 500;
  }
</style>
