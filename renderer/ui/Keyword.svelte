<!-- @component Marks a row as a task: a sign for TODO, and the word for any other state. -->
<script lang="ts">
  import Icon from "./Icon.svelte";

  const { todo, done }: { todo: string | null | undefined; done: boolean | undefined } = $props();
</script>

{#if todo === "TODO"}<span class="muted" role="img" aria-label="Task" title="Task"><Icon name="task" size={14} /></span>
{:else if todo}<span class={["chip", { accent: !done }]}>{todo}</span>{/if}

<style>
  .muted {
    display: inline-flex;
    vertical-align: -2px;
    flex: none;
  }
</style>
