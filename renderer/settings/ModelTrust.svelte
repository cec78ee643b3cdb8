<!-- @component How the chat model did in its check, and so what it may do unasked. -->
<script lang="ts">
  import { app } from "../ui/app.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { download } from "./download.svelte.ts";
  import Line from "./Line.svelte";

  const effort = new AsyncAction();
  const working = $derived(app.state.work.length > 0);
  const report = new LiveQuery(
    () => call("model trust", {}),
    () => [download.busy, effort.busy, working],
  );
</script>

{#if report.value}
  {const { state, summary, skills } = $derived(report.value)}
  <Line label="Trust" help={summary} error={effort.error}>
    {#snippet control(labelled)}
      <button
        {...labelled}
        disabled={state === "set" || effort.busy}
        onclick={() => effort.run(() => call("model check", { again: state === "checked" }))}
      >
        {effort.busy ? "Checking…" : state === "checked" ? "Check again" : "Check now"}
      </button>
    {/snippet}
  </Line>
  {#if skills.length > 0}
    <table class="small" aria-label="The model’s check">
      <tbody>
        {#each skills as { question, label, right, asked, trusted } (question)}
          <tr>
            <th scope="row">{label}</th>
            <td class="muted">{right} of {asked}</td>
            <td><span class={["chip", { good: trusted }]}>{trusted ? "Counts" : "Not asked"}</span></td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
{/if}

<style>
  th {
    width: 100%;
    font-weight: 400;
    text-align: start;
  }
  th::first-letter {
    text-transform: uppercase;
  }
  td {
    padding-left: 16px;
    text-align: end;
    white-space: nowrap;
  }
</style>
