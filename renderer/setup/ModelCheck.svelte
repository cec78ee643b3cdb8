<script lang="ts">
  import { untrack } from "svelte";
  import { download } from "../settings/download.svelte.ts";
  import { call, type Output } from "../ui/bridge.ts";
  import { explain } from "../../core/base/problem.ts";

  let checks: Output<"doctor">["checks"] | null = $state.raw(null);
  let error = $state("");
  const downloaded = $derived(!download.busy && !download.error && download.failures.length === 0);
  const chat = $derived.by(() => checks?.find(({ name }) => name === "chat"));
  const problems = $derived.by(
    () => checks?.filter(({ state }) => state === "problem").map(({ detail }) => detail) ?? [],
  );

  $effect(() => {
    if (!downloaded) return;
    const control = new AbortController();
    const { signal } = control;
    [checks, error] = [null, ""];
    untrack(() => call("doctor", { models: true }, { signal })).then(
      (result) => (checks = result.checks),
      (failure: unknown) => signal.aborted || (error = explain(failure)),
    );
    return () => control.abort();
  });
</script>

{#if downloaded}
  {#each error ? [error] : problems as problem, index (index)}
    <p class="message bad" role="alert">{problem}</p>
  {:else}
    {#if !checks}
      <p class="muted" role="status">Trying the model on this computer…</p>
    {:else if chat?.state === "ok"}
      <p class="message good" role="status">{chat.detail}.</p>
    {/if}
  {/each}
{/if}
