<!-- @component One row of the agenda, on one line. -->
<script lang="ts">
  import Excerpt from "../reading/Excerpt.svelte";
  import Icon from "../ui/Icon.svelte";
  import { tagLabel } from "../ui/tags.ts";
  import type { Line, Section } from "./rows.ts";

  interface Props {
    line: Line;
    section: Section | undefined;
    ticked: boolean;
    ontick: () => void;
  }

  const { line, section, ticked, ontick }: Props = $props();
  const { task, title, home, tags, time, note, tone, state, done } = $derived(line);
  const isSomeday = $derived(task?.someday && !note && !time);
  // The box says TODO, and the section may say the rest.
  const keyword = $derived.by(() => {
    const word = task?.todo;
    if (!word || word === "TODO" || word === section?.belonging?.state || /^SOMEDAY$/.test(word)) return "";
    return word.charAt(0) + word.slice(1).toLowerCase();
  });
  const shownTags = $derived(tags.filter((tag) => tag !== "someday" && !section?.belonging?.tag?.includes(tag)));

  function onclick(event: MouseEvent): void {
    event.stopPropagation();
    if (event.detail <= 1 && task?.editable) ontick();
  }
</script>

<p class={["line", { ticked }]}>
  {#if done}<span class="sign"><span class="box checked"><Icon name="check" size={12} /></span></span>
  {:else if task?.todo && state !== "stuck"}
    <!-- The focus stays in the view's field, where Mod+Enter does the same. -->
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
    <span
      class="sign"
      role="checkbox"
      aria-label="Done"
      aria-checked={ticked}
      aria-disabled={!task.editable}
      {onclick}
      ondblclick={(event) => event.stopPropagation()}
    >
      <span class={["box", { checked: ticked, someday: isSomeday }]}><Icon name="check" size={12} /></span>
    </span>
  {:else}<span class="sign"><Icon name={state ? "project" : task ? "calendar" : "file"} /></span>{/if}
  {#if time}<time>{time}</time>{/if}
  {#if task?.priority}<span class="priority" data-priority={task.priority} title="Priority {task.priority}">
      {task.priority}
    </span>{/if}
  <span class="grow words">
    <span class="cut title" {title}><Excerpt text={title} file={line.file} /></span>
    {#if keyword}<span class={["aside", { next: task?.todo === "NEXT" }]}>{keyword}</span>{/if}
    <span class="cut aside home"><Excerpt text={[home, ...shownTags.map(tagLabel)].filter(Boolean).join("  ")} /></span>
  </span>
  {#if /\+\d/.test(`${task?.scheduled} ${task?.deadline}`)}
    <span class="aside repeats" role="img" aria-label="Repeats" title="Repeats"><Icon name="repeat" size={12} /></span>
  {/if}
  {#if note}<span class={["aside", tone]}>{note}</span>
  {:else if isSomeday && section?.key !== "someday"}<span class="aside">Someday</span>{/if}
</p>

<style>
  .line {
    display: flex;
    gap: 7px;
    align-items: baseline;
    line-height: 20px;
  }
  /* The whole height of the row takes the click. */
  .sign {
    display: grid;
    flex: none;
    align-self: center;
    width: 28px;
    height: 26px;
    margin: -3px -5px -3px -7px;
    color: var(--muted);
    place-items: center;
  }
  .box {
    display: grid;
    width: 14px;
    height: 14px;
    border: 1px solid light-dark(#8b8b98, #7c7c8b);
    border-radius: 4px;
    color: transparent;
    place-content: center;
  }
  .box :global(svg) {
    stroke-width: 2.2;
  }
  .someday {
    border-style: dashed;
  }
  [aria-disabled="true"] {
    opacity: 0.4;
  }
  [aria-disabled="false"]:hover .box:not(.checked) {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  .checked {
    border-color: var(--accent-fill);
    background: var(--accent-fill);
    color: #fff;
  }
  .ticked .title {
    color: var(--muted);
    text-decoration: line-through;
  }
  time,
  .priority,
  .aside {
    flex: none;
    color: var(--muted);
    font-size: 11.5px;
  }
  time {
    color: var(--accent);
    font-variant-numeric: tabular-nums;
  }
  .priority {
    font-weight: 700;
  }
  /* What would be cut to a letter or two wraps out of sight. */
  .words {
    display: flex;
    flex-wrap: wrap;
    gap: 7px;
    align-items: baseline;
    height: 20px;
    overflow: clip;
  }
  .home {
    flex: 1 0 52px;
    white-space: pre;
  }
  .repeats {
    display: flex;
    align-self: center;
  }
  .next {
    color: var(--accent);
  }
  .late,
  [data-priority="A"] {
    color: var(--bad);
  }
  .near {
    color: var(--warn);
  }
  @media (forced-colors: active) {
    .box:not(.checked) :global(svg) {
      display: none;
    }
  }
</style>
