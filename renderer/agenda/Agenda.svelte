<script lang="ts">
  import { counted } from "../../core/base/wording.ts";
  import type { AgendaItem } from "../../core/notes/tasks/agenda.ts";
  import { GROUP_TITLES } from "../../core/notes/tasks/groups.ts";
  import Note from "../search/Note.svelte";
  import { Preview } from "../search/preview.svelte.ts";
  import Finder from "../ui/Finder.svelte";
  import { call } from "../ui/bridge.ts";
  import { stampWords } from "../ui/dates.ts";
  import { LiveQuery } from "../ui/query.svelte.ts";
  import { keyed, matches, Selection } from "../ui/selection.svelte.ts";
  import { taskActions } from "./task-actions.ts";

  /** An old folder can have thousands overdue, which must not bury today. */
  const MOST_IN_GROUP = 100;

  let query = $state("");
  const agenda = new LiveQuery(() => call("agenda", {}));

  const shown = $derived(
    [...(agenda.value?.items ?? []), ...(agenda.value?.anytime ?? [])].filter(({ title, todo, path, tags }) =>
      matches(query, title, todo, ...path, ...tags.map((tag) => `#${tag} tag:${tag}`)),
    ),
  );
  const rows = $derived(
    Object.entries(GROUP_TITLES).flatMap(([name, title]) => {
      const items = shown.filter(({ group }) => group === name);
      const group =
        items.length > MOST_IN_GROUP ? `${title}: ${MOST_IN_GROUP} of ${items.length.toLocaleString()}` : title;
      return keyed(
        items.slice(0, MOST_IN_GROUP).map((item) => ({ item, group })),
        ({ item }) => `${name} ${item.file} ${item.key}`,
      );
    }),
  );
  const selection = new Selection(
    () => rows,
    () => query,
  );
  const chosen = $derived(selection.current?.item);
  const place = $derived(chosen && { file: chosen.file, line: chosen.line });
  const preview = new Preview(() => place);

  const actions = $derived(
    chosen && place
      ? [
          { label: "Open", keys: "Enter", run: () => call("open note", preview.followed ?? place) },
          ...taskActions(chosen, chosen.group === "stuck"),
          ...preview.actions,
        ]
      : [],
  );

  function whenWords({ when }: AgendaItem): string {
    if (!when) return "";
    const day = when.date === agenda.value?.today ? "today" : stampWords(when.date);
    const words = [when.kind === "deadline" && "due", day, when.time].filter(Boolean).join(" ");
    return words.charAt(0).toUpperCase() + words.slice(1);
  }

  const trouble = $derived(agenda.value?.problems[0]?.reason);
</script>

<Finder
  label="Filter by words or #tag"
  bind:query
  {selection}
  source={agenda}
  {actions}
  note={trouble ?? (shown.length > 0 ? counted(shown.length, "item") : "")}
  empty={query
    ? ["Nothing matches", "The agenda has no item with these words or tags."]
    : [
        "All clear",
        "Tasks show here once they are NEXT, WAITING or have a date. Try capturing “TODO call the dentist due:fri”.",
      ]}
>
  {#snippet row({ item })}
    <p class="row">
      {#if item.todo}<span class={["chip", { accent: item.todo === "NEXT" }]}>{item.todo}</span>{/if}
      {#if item.priority}<span class="chip" title="Priority">{item.priority}</span>{/if}
      <span class="grow cut title">{item.title}</span>
    </p>
    <p class="row muted small">
      <span class="grow cut">{[item.path.at(-1) ?? item.file, ...item.tags.map((tag) => `#${tag}`)].join("  ")}</span>
      <span class={{ late: item.group === "overdue" }}>{whenWords(item)}</span>
    </p>
  {/snippet}
  {#snippet detail({ item })}
    <Note {preview}>
      {#if item.scheduled}<p>Scheduled for {stampWords(item.scheduled)}</p>{/if}
      {#if item.deadline}<p>Due {stampWords(item.deadline)}</p>{/if}
      {#if item.group === "stuck"}<p class="message warn">
          This project has no next action. Let the model draft one, or write your own.
        </p>{/if}
      {#if !item.editable}<p class="muted small">
          Memex does not write to this file. Change the task in your editor.
        </p>{/if}
    </Note>
  {/snippet}
</Finder>

<style>
  .title {
    font-weight: 500;
  }
  .muted .cut {
    white-space: pre;
  }
  .late {
    color: var(--bad);
  }
</style>
