<!-- @component A tag, which leads to all that has it. -->
<script lang="ts">
  import { call } from "../ui/bridge.ts";
  import { tagLabel } from "../ui/tags.ts";
  import { attempt } from "../ui/toast.svelte.ts";

  const { name, class: look }: { name: string; class: string } = $props();

  function onclick(event: MouseEvent): void {
    event.preventDefault();
    void attempt(() => call("search show", { query: `tag:${name} ` }));
  }
</script>

<a href="#tag" class={look} title="Search for this tag" draggable="false" {onclick}>{tagLabel(name)}</a>

<style>
  a {
    text-decoration: none;
  }
</style>
