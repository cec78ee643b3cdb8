<script lang="ts">
  import Icon from "../ui/Icon.svelte";
  import type { TreeNode } from "./file-tree.ts";

  const { node }: { node: TreeNode } = $props();
  const { name, level, expanded, count } = $derived(node);
</script>

<p class="row" style:padding-left="{14 * (level - 1)}px">
  <span class={["chevron", { open: expanded }]}>
    {#if count}<Icon name="chevron" size={12} />{/if}
  </span>
  <span class={["sign", { folder: count }]}><Icon name={count ? "folder" : "file"} /></span>
  <span class="grow cut" title={name}>{name}</span>
  {#if count}<span class="muted small">{count.toLocaleString()}</span>{/if}
</p>

<style>
  p {
    gap: 5px;
    margin-left: -5px;
  }
  .chevron {
    width: 12px;
  }
  .sign {
    display: flex;
    flex: none;
    color: var(--muted);
  }
  .folder {
    color: var(--accent);
  }
</style>
