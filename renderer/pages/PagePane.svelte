<script lang="ts">
  import { PAGE_PARTS, type PageItem } from "../../core/services/search/page.ts";
  import Excerpt from "../reading/Excerpt.svelte";
  import SourceLink from "../reading/SourceLink.svelte";
  import { stampWords } from "../ui/dates.ts";
  import Keyword from "../ui/Keyword.svelte";
  import type { OpenPage } from "./open-page.svelte.ts";

  const { opened }: { opened: OpenPage } = $props();
  const page = $derived(opened.query.value);
</script>

{#snippet source({ file, path, title, text, kind, page: number, quoteLine }: PageItem)}
  <SourceLink
    {file}
    path={kind === "fact" || (text === title && kind !== "note") ? path : [...path, title]}
    page={number}
    line={quoteLine}
  />
{/snippet}

{#if opened.query.error}<p class="message bad">{opened.query.error}</p>
{:else if page}
  <div>
    <h2>{page.name}</h2>
    {#if page.aliases.length > 0}<p class="muted">Also {page.aliases.join(", ")}</p>{/if}
    {#if page.related.length > 0}
      <p class="muted small">
        See also
        {#each page.related as name (name)}
          <button class="link small related" onclick={() => opened.goTo(name)}>{name}</button>
        {/each}
      </p>
    {/if}
  </div>
  {#each PAGE_PARTS.filter(([part]) => page[part].length > 0) as [part, title] (part)}
    <div>
      <h3 class="muted small">{title}</h3>
      <ul class={part}>
        {#each page[part] as item, index (index)}
          <!-- A note that is listed for its title alone is named by its link. -->
          {const isBare = $derived(item.kind === "note" && item.text === item.title)}
          <li>
            {#if part === "timeline"}
              <p class="row small">
                {#if item.date}<b class="date">{stampWords(item.date)}</b>{/if}{@render source(item)}
              </p>
            {/if}
            {#if item.lead}<p class="muted small"><Excerpt text={item.lead} /></p>{/if}
            <p>
              <Keyword todo={item.todo} done={part !== "tasks"} />
              {#if !isBare}<Excerpt text={item.text} ranges={item.marks} />{/if}
              {#if item.private}<span class="chip warn">Private</span>{/if}
              {#if part !== "timeline"}{@render source(item)}{/if}
            </p>
          </li>
        {/each}
      </ul>
    </div>
  {/each}
  {#if page.more}<p><button onclick={() => opened.showMore()}>Show more</button></p>{/if}
{/if}

<style>
  h3 {
    margin: 0 0 4px;
    font-weight: 600;
  }
  ul {
    display: grid;
    gap: 6px;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .timeline li {
    padding-left: 12px;
    border-left: 3px solid var(--line);
  }
  .date {
    flex: none;
  }
  .related {
    margin-right: 8px;
  }
  li :global(mark) {
    background: none;
    color: inherit;
    font-weight: 600;
  }
</style>
