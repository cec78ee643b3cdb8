<script lang="ts">
  import { counted } from "../../core/base/wording.ts";
  import { journalName } from "../../core/formats/journal/journal-name.ts";
  import { shortPath } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";

  const MAX_SHOWN = 5;

  /** `done` is called when the user has agreed, or has put it off. */
  const { done }: { done?: () => void } = $props();
  let emacs = $state(false);
  const preview = new LiveQuery((signal) => call("init preview", { emacs }, { signal }));
  const effort = new AsyncAction();

  async function agree(): Promise<void> {
    await call("init", { adopt: true, emacs });
    done?.();
  }
</script>

{#if preview.value}
  {const { dir, files, compile, distill, upkeep, git, settings, problems, remarks, jobs } = $derived(preview.value)}
  <p>
    {shortPath(dir)} has {counted(files, "note file")} already. Memex changes none of them by itself until you agree. Then
    it will:
  </p>
  <ul>
    <li hidden={!jobs.file}>
      <b>Empty {compile.inbox}</b> ({counted(compile.entries, "entry", "entries")} now) into {compile.tasks}, {compile.knowledge}
      and {compile.archive}/.
    </li>
    <li hidden={!jobs.distill}>
      <b>Read the logs in {journalName(distill.folder)}</b> ({counted(distill.files, "file")} now) and write new notes in
      {distill.notes || "."}/.
    </li>
    <li>
      <b>Look after tasks in {counted(upkeep.files, "file")}</b>: {jobs.log ? "log their state changes, and" : ""} make {counted(
        upkeep.promotions.length,
        "task",
      )} NEXT now.
      {#each upkeep.promotions.slice(0, MAX_SHOWN) as { title, target } (target)}<p class="muted small cut">
          {title} ({target})
        </p>{/each}
      {#if upkeep.promotions.length > MAX_SHOWN}<p class="muted small">
          and {upkeep.promotions.length - MAX_SHOWN} more
        </p>{/if}
    </li>
    <li hidden={!jobs.commit}>
      {#if git.mode === "off"}<b>Leave git alone</b>, as sync is off.
      {:else if git.remote}<b>Push every note, private text included,</b> to {git.remote.url}.
      {:else if git.nested}<b>Commit this folder’s files</b> in the repository at {shortPath(git.root ?? "")}, and never
        merge or push there.
      {:else}<b>Commit your notes</b> to git in this folder. Nothing is pushed.{/if}
    </li>
  </ul>
  {#if settings.length > 0}
    <p>It will save these settings, to fit the folder as it is. Any that you set yourself in Settings come first.</p>
    <ul>
      {#each settings as { key, value, reason } (key)}<li>
          <code>{key}={value}</code> <span class="muted small">{reason}</span>
        </li>{/each}
    </ul>
  {/if}
  {#each remarks.slice(0, MAX_SHOWN) as remark (remark)}<p class="message warn">{remark}</p>{/each}
  {#if problems.length > 0}
    <details>
      <summary>
        {counted(problems.length, "file")} will be left as {problems.length === 1 ? "it is" : "they are"}
      </summary>
      {#each problems.slice(0, 50) as { reason }, index (index)}<p class="muted small">{reason}</p>{/each}
    </details>
  {/if}
{:else if !preview.error}<p class="muted" role="status">Looking through the folder…</p>{/if}
{#if effort.error || preview.error}<p class="message bad" role="alert">{effort.error || preview.error}</p>{/if}
<label class="row">
  <input type="checkbox" bind:checked={emacs} />
  <span>
    Ask my running Emacs for its Org settings <span class="muted small">
      through emacsclient; it changes nothing there
    </span>
  </span>
</label>
<div class="row">
  <button class="primary" disabled={!preview.value || !!preview.error || effort.busy} onclick={() => effort.run(agree)}>
    Agree and start
  </button>
  {#if done}<button onclick={done}>Not now</button>{/if}
</div>

<style>
  ul {
    display: grid;
    gap: 6px;
    padding-left: 20px;
    overflow-wrap: anywhere;
  }
  details p {
    margin-top: 6px;
  }
  b {
    font-weight: 600;
  }
</style>
