<script lang="ts">
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import Line from "./Line.svelte";

  const effort = new AsyncAction();
  const status = new LiveQuery(
    () => call("drop status", {}),
    () => [effort.busy],
  );
  const drop = $derived(status.value?.folders[0]);
  let name = $state("drop");

  const help = $derived.by(() => {
    if (!drop)
      return "A folder in your memex. A text, photo, recording or PDF that your phone saves there becomes a capture.";
    const who = drop.here ? "This computer" : `The computer “${drop.computer}”`;
    return `${who} turns each file that is saved into ${drop.folder}/ into a capture. To stop, delete that folder.`;
  });
  const takeHere = (): Promise<unknown> => call("drop", { here: true, folder: drop?.folder ?? name });
</script>

<form onsubmit={(event) => (event.preventDefault(), effort.run(takeHere))}>
  <Line label="Drop folder" {help} error={effort.error}>
    {#snippet control(labelled)}
      {#if drop}<input {...labelled} readonly value={drop.folder} />
      {:else}<input {...labelled} required bind:value={name} />{/if}
      {#if !drop?.here}<button disabled={effort.busy}>{drop ? "Use this computer" : "Make it"}</button>{/if}
    {/snippet}
  </Line>
</form>

<style>
  input {
    min-width: 0;
  }
  button {
    flex: none;
  }
</style>
