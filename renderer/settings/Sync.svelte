<script lang="ts">
  import { inAppWords } from "../../electron/app-words.ts";
  import { syncWords } from "../../electron/status-words.ts";
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { confirm } from "../ui/dialogs.svelte.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import CloneForm from "./CloneForm.svelte";
  import DropFolder from "./DropFolder.svelte";
  import Line from "./Line.svelte";
  import Setting from "./Setting.svelte";

  const TONES = { local: "accent", synced: "good", syncing: "accent", offline: "warn", paused: "warn" };

  const [syncing, remote] = [new AsyncAction(), new AsyncAction()];
  const syncState = $derived(app.state.sync?.state);
  const status = new LiveQuery(
    () => call("remote status", {}),
    () => [syncState, syncing.busy, remote.busy],
  );
  const saved = $derived(status.value?.remote?.url ?? "");
  const reason = $derived(inAppWords(status.value?.reason ?? "", status.value?.advice));
  let url = $derived(saved);
  let verdict = $state("");

  async function test(): Promise<void> {
    verdict = "";
    // What is shown has any password taken out, so the saved remote is tested by its name.
    const { reason: fault, empty } = await call("remote test", url === saved ? {} : { url });
    if (fault) remote.error = fault;
    else verdict = `The remote answers${empty ? ", and is empty" : ""}.`;
  }

  async function connect(): Promise<void> {
    const note = `${url} gets every note and its history, private text included.`;
    if (!(await confirm({ title: "Sync with this remote?", verb: "Connect", note }))) return;
    await call("remote add", { url });
    verdict = "";
    void syncing.run(() => call("sync", {}));
  }

  async function accept(): Promise<void> {
    if (await confirm({ title: "Sync anyway?", verb: "Sync", note: reason })) await call("sync", { accept: true });
  }
</script>

<h2>Sync</h2>
{#if status.value}
  <div class="row message {TONES[status.value.state]}">
    <p class="grow" role="status"><b>{syncWords(status.value)}.</b> {reason}</p>
    {#if status.value.acceptable}<button onclick={() => syncing.run(accept)}>Sync anyway…</button>{/if}
    <button disabled={syncing.busy} onclick={() => syncing.run(() => call("sync", {}))}>Sync now</button>
  </div>
  {#each status.value.conflictCopies as file (file)}<p class="message warn">
      Syncthing left a conflict copy to review: {file}
    </p>{/each}
{/if}
{#if syncing.error || status.error}<p class="message bad" role="alert">{syncing.error || status.error}</p>{/if}
<form class="stack" onsubmit={(event) => (event.preventDefault(), remote.run(url === saved ? test : connect))}>
  <Line
    label="Remote"
    help="Any git remote that asks for no password: use an SSH key or a credential helper."
    error={remote.error}
  >
    {#snippet control(labelled)}<input
        {...labelled}
        bind:value={url}
        placeholder="git@example.org:me/notes.git"
      />{/snippet}
  </Line>
  <p class="row buttons">
    <span class="grow muted" role="status">{remote.busy ? "Working…" : verdict}</span>
    <button
      type={url === saved ? "submit" : "button"}
      disabled={!url.trim()}
      onclick={(event) => (event.preventDefault(), remote.run(test))}
    >
      Test the connection
    </button>
    {#if saved && url === saved}<button type="button" onclick={() => remote.run(() => call("remote remove", {}))}>
        Disconnect
      </button>
    {:else}<button class="primary" disabled={!url.trim()}>Connect…</button>{/if}
  </p>
</form>
<Setting
  key="MEMEX_SYNC"
  label="Git"
  options={{ push: "Commit, merge and push", commit: "Only commit", off: "Leave git alone" }}
/>
<h2>From your phone</h2>
<DropFolder />
<h2>Bring a memex from another computer</h2>
<CloneForm />

<style>
  .message button {
    color: var(--text);
  }
</style>
