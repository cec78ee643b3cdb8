<script lang="ts">
  import { PAGE_PARTS } from "../../core/services/search/page.ts";
  import Excerpt from "../reading/Excerpt.svelte";
  import { stampWords } from "../ui/dates.ts";
  import { attempt } from "../ui/toast.svelte.ts";
  import { type OpenPage, openSource } from "./open-page.svelte.ts";

  const { opened }: { opened: OpenPage } = $props();
  const page = $derived(opened.query.value);
</script>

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
          <li>
            {#if part === "timeline"}<b class="small">{item.date ? stampWords(item.date) : "Undated"}</b>{/if}
            {#if item.lead}<p class="muted small"><Excerpt text={item.lead} /></p>{/if}
            <p>
              {#if item.todo}<span class={["chip", { accent: part === "tasks" }]}>{item.todo}</span>{" "}{/if}<Excerpt
                text={item.text}
                ranges={item.marks}
              />
              {#if item.private}<span class="chip warn">Private</span>{/if}
              <button class="link small" onclick={() => attempt(() => openSource(item))}>
                {item.file}{item.page ? `, page ${item.page}` : `:${item.quoteLine}`}
              </button>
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
  .related {
    margin-right: 8px;
  }
  li :global(mark) {
    background: none;
    color: inherit;
    font-weight: 600;
  }
</style>
