<script lang="ts">
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { attempt } from "../ui/toast.svelte.ts";
  import WorkBar from "../ui/WorkBar.svelte";
  import { download } from "./download.svelte.ts";

  const work = $derived(app.state.work.find(({ name }) => name === "model pull"));

  async function switchTo(name: string): Promise<void> {
    await call("model use", { name });
    download.start([name]);
  }
</script>

{#if work}<WorkBar {work} />{/if}
{#if download.error}<p class="message bad" role="alert">{download.error}</p>{/if}
{#each download.failures as { name, message, offer } (name)}
  <div class="message warn stack" role="alert">
    <p>{offer.length > 0 ? `The server refused the download of ${name}. Try another model.` : message}</p>
    <p class="row wrap">
      {#each offer as other (other)}<button onclick={() => attempt(() => switchTo(other))}>Use {other}</button>{/each}
      <button onclick={() => download.start(download.names)}>Try again</button>
    </p>
  </div>
{/each}

<style>
  button {
    color: var(--text);
  }
</style>
