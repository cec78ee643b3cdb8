<script lang="ts">
  import { counted } from "../../core/base/wording.ts";
  import type { CalendarRow } from "../../core/notes/calendars/events.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { call } from "../ui/bridge.ts";
  import { confirm } from "../ui/dialogs.svelte.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { attempt, say } from "../ui/toast.svelte.ts";
  import Line from "./Line.svelte";

  const list = new LiveQuery(() => call("calendar list", {}));
  const calendars = $derived(list.value?.calendars ?? []);
  const [adding, refreshing] = [new AsyncAction(), new AsyncAction()];
  let address = $state("");
  let name = $state("");

  function details({ file, host, fetched, events, shown }: CalendarRow): string {
    const time = fetched && new Date(fetched).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const holds = shown ? counted(events, "event") : "not shown, as Memex exported it";
    return [file ?? host, holds, time && `fetched ${time}`].filter(Boolean).join(" · ");
  }

  async function add(): Promise<void> {
    const [added] = (await call("calendar add", { address, name })).calendars;
    [address, name] = ["", ""];
    say({ text: `Added ${added?.name}. Its events are in Today and Week.` });
  }

  async function remove(calendar: CalendarRow): Promise<void> {
    const note = "Memex forgets its address and its copy. The calendar itself is not changed.";
    if (!(await confirm({ title: `Remove ${calendar.name}?`, verb: "Remove", note }))) return;
    await call("calendar remove", { name: calendar.name });
    say({ text: `Removed ${calendar.name}.` });
  }
</script>

<h2>Your calendars</h2>
<p class="muted">
  Their events show in Today and Week, where they cannot be changed. Any .ics file in your memex folder is shown too.
</p>
{#if list.error}<p class="message bad" role="alert">{list.error}</p>{/if}
{#if calendars.length > 0}
  <ul class="stack" aria-label="Calendars">
    {#each calendars as calendar (calendar.file ?? `/${calendar.name}`)}
      <li>
        <div>
          <strong>{calendar.name}</strong>
          <p class="muted small">{details(calendar)}</p>
        </div>
        {#if calendar.host}
          <button aria-label="Remove {calendar.name}" onclick={() => attempt(() => remove(calendar))}>Remove…</button>
        {/if}
        {#if calendar.problem}<p class="message warn">{calendar.problem}</p>{/if}
      </li>
    {/each}
  </ul>
{/if}
{#if calendars.some(({ host }) => host)}
  <p>
    <button disabled={refreshing.busy} onclick={() => refreshing.run(() => call("calendar refresh", {}))}>
      {refreshing.busy ? "Refreshing…" : "Refresh now"}
    </button>
  </p>
  {#if refreshing.error}<p class="message bad" role="alert">{refreshing.error}</p>{/if}
{/if}
<h2>Add a calendar</h2>
<form class="stack" onsubmit={(event) => (event.preventDefault(), adding.run(add))}>
  <Line
    label="Address"
    help="Its iCal or ICS link. It stays on this computer, and is not shown again."
    error={adding.error}
  >
    {#snippet control(labelled)}<input
        {...labelled}
        bind:value={address}
        placeholder="https:// or webcal://"
        autocomplete="off"
        spellcheck="false"
      />{/snippet}
  </Line>
  <Line label="Name">
    {#snippet control(labelled)}<input
        {...labelled}
        bind:value={name}
        maxlength="100"
        placeholder="Its own name"
      />{/snippet}
  </Line>
  <p><button disabled={!address.trim() || adding.busy}>{adding.busy ? "Fetching…" : "Add"}</button></p>
</form>

<style>
  ul {
    margin: 0;
    padding: 0;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 6px 24px;
    align-items: center;
    overflow-wrap: anywhere;
  }
  strong {
    font-weight: 500;
  }
  .message {
    grid-column: 1 / -1;
  }
</style>
