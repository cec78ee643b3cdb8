<script lang="ts">
  import { Problem } from "../../core/base/problem.ts";
  import CloneForm from "../settings/CloneForm.svelte";
  import Line from "../settings/Line.svelte";
  import { useValues } from "../settings/values.svelte.ts";
  import { app, shortPath } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";

  const { done }: { done: () => void } = $props();
  const [values, effort] = [useValues(), new AsyncAction()];
  let name = $state(values.of("MEMEX_USER"));
  let dir = $state(shortPath(app.state.dir));
  let cloning = $state(false);

  async function prepare(): Promise<void> {
    if (!/^(?:[~/\\$]|[a-z]:)/i.test(dir.trim()))
      throw new Problem("usage", "Give the folder’s whole path, such as ~/memex.", "");
    await values.save("MEMEX_USER", name);
    await values.save("MEMEX_DIR", dir);
  }

  async function create(): Promise<void> {
    await prepare();
    // A folder with notes in it gets nothing new until the user has seen the next step.
    const hasNotes = !app.state.fault && !app.state.adopted && (await call("init preview", {})).files > 0;
    if (!hasNotes) await call("init", {});
    done();
  }
</script>

<form id="folder" class="stack" onsubmit={(event) => (event.preventDefault(), cloning || effort.run(create))}>
  <Line label="Your name" help={values.outranked("MEMEX_USER") ?? "The AUTHOR of what you capture."}>
    {#snippet control(labelled)}<input
        {...labelled}
        bind:value={name}
        disabled={!!values.outranked("MEMEX_USER")}
        placeholder="Your login name"
      />{/snippet}
  </Line>
  <Line
    label="Folder"
    help={values.outranked("MEMEX_DIR") ?? "A new one, or the Org folder that you have."}
    error={effort.error}
  >
    {#snippet control(labelled)}
      <input {...labelled} bind:value={dir} disabled={!!values.outranked("MEMEX_DIR")} />
      <button
        type="button"
        disabled={!!values.outranked("MEMEX_DIR")}
        onclick={async () => (dir = shortPath((await call("choose path", { kind: "folder" })) ?? dir))}
      >
        Browse…
      </button>
    {/snippet}
  </Line>
  <Line label="I have a memex on another computer" help="Clone it from its git remote into this folder.">
    {#snippet control(labelled)}<input {...labelled} type="checkbox" bind:checked={cloning} />{/snippet}
  </Line>
  {#if !cloning}<p><button class="primary" disabled={effort.busy}>Continue</button></p>{/if}
</form>
{#if cloning}<CloneForm {prepare} {done} />{/if}

<style>
  form {
    gap: 16px;
  }
</style>
