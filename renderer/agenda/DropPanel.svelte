<!-- @component The days and projects that a dragged task can be dropped on, whichever list it comes from. -->
<script lang="ts">
  import type { ProjectRow } from "../../core/notes/tasks/summary.ts";
  import Icon from "../ui/Icon.svelte";
  import { dayAfter, weekdayOf } from "./days.ts";

  const WEEKS = 4;

  /** With no `projects`, the tasks are checkboxes in Markdown. */
  const { today, projects }: { today: string; projects: readonly ProjectRow[] | null } = $props();
  const monday = $derived(dayAfter(today, -((new Date(today).getUTCDay() + 6) % 7)));
  const days = $derived(Array.from({ length: 7 * WEEKS }, (_, at) => dayAfter(monday, at)));
  const named = $derived([
    ["Today", today, "agenda"] as const,
    ["Tomorrow", dayAfter(today, 1), "calendar"] as const,
    ...(projects
      ? ([
          ["Any time", "anytime", "layers"],
          ["Someday", "someday", "someday"],
        ] as const)
      : []),
  ]);
  const dayWords = (day: string): string =>
    new Date(day).toLocaleDateString(undefined, {
      ...(day.endsWith("-01") ? { month: "short" } : { day: "numeric" }),
      timeZone: "UTC",
    });
</script>

<!-- Only a pointer reaches it. The keys for the same are Schedule and Move. -->
<div class="panel" aria-hidden="true">
  <div class="named">
    {#each named as [label, day, icon] (label)}
      <p class="row target" data-day={day}><Icon name={icon} /><span class="cut">{label}</span></p>
    {/each}
  </div>
  <div class="days small">
    {#each days.slice(0, 7) as day (day)}<span class="muted">{weekdayOf(day, "narrow")}</span>{/each}
    {#each days as day (day)}
      {#if day < today}<span></span>
      {:else}<span class={{ today: day === today }} data-day={day}>{dayWords(day)}</span>{/if}
    {/each}
  </div>
  {#if projects}
    <div class="list">
      <p class="row target" data-project=""><Icon name="check" /><span class="cut">No project</span></p>
      {#each projects as { target, title, fileTitle } (target)}
        <p class="row target" data-project={target}>
          <Icon name="project" /><span class="cut">{title}</span><span class="grow cut muted small">{fileTitle}</span>
        </p>
      {/each}
    </div>
  {:else}<p class="list muted small">To move a Markdown task to another list or note, drag it in Projects.</p>{/if}
</div>

<style>
  .panel {
    display: flex;
    flex-direction: column;
    gap: 6px;
    min-height: 0;
    padding: 8px 8px 0;
  }
  .named {
    display: grid;
    grid-template-columns: 1fr 1fr;
  }
  .target {
    gap: 6px;
    height: 28px;
    padding: 0 6px;
  }
  .target :global(svg) {
    color: var(--accent);
  }
  .days {
    display: grid;
    grid-template-columns: repeat(7, 1fr);
    line-height: 24px;
    text-align: center;
  }
  .today {
    color: var(--accent);
    font-weight: 700;
  }
  .list {
    padding-block: 6px;
    overflow-y: auto;
    border-top: 1px solid var(--line);
  }
  p.list {
    padding-inline: 6px;
  }
  .panel :global([data-drop]) {
    border-radius: 6px;
    background: var(--accent-fill);
  }
  .panel :global(:is([data-drop], [data-drop] *)) {
    color: #fff;
  }
</style>
