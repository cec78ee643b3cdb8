<script lang="ts">
  import Confirm from "../ui/Confirm.svelte";
  import { dialog } from "../ui/dialogs.svelte.ts";
  import Hint from "../ui/Hint.svelte";
  import Icon from "../ui/Icon.svelte";
  import Menu from "../ui/Menu.svelte";
  import Picker from "../ui/Picker.svelte";
  import { dropSpentOffer, say, toast } from "../ui/toast.svelte.ts";

  function modal(element: HTMLDialogElement): void {
    element.showModal();
    element.querySelector<HTMLElement>("input, [data-first]")?.focus();
  }

  // One dialog may lead to another, so the focus returns only after the last.
  let opener: HTMLElement | null = null;
  $effect.pre(() => {
    if (dialog.question) opener = document.querySelector<HTMLElement>("main :focus, nav :focus") ?? opener;
  });
  $effect(() => {
    if (!dialog.question) opener?.focus();
  });
</script>

<svelte:window onkeyup={dropSpentOffer} onclick={dropSpentOffer} onwheel={dropSpentOffer} onblur={dropSpentOffer} />

<div role="status" aria-live="polite">
  {#if toast.current}
    <div class={["toast row", { bad: toast.current.failed }]}>
      <span class="grow">{toast.current.text}</span>
      {#if toast.current.action}<Hint action={toast.current.action} />{/if}
      <button
        class="close"
        aria-label="Dismiss"
        tabindex="-1"
        onmousedown={(event) => event.preventDefault()}
        onclick={() => say(null)}
      >
        <Icon name="close" size={14} />
      </button>
    </div>
  {/if}
</div>

{#each dialog.question ? [dialog.question] : [] as question (question)}
  {#if question.kind === "menu"}<Menu menu={question} close={() => question.answer(null)} />
  {:else}
    <dialog aria-label={question.title} closedby="any" oncancel={() => question.answer(null)} {@attach modal}>
      {#if question.kind === "pick"}<Picker {question} answer={question.answer} />
      {:else}<Confirm {question} answer={question.answer} />{/if}
    </dialog>
  {/if}
{/each}

<style>
  .toast,
  dialog {
    border: 1px solid var(--edge);
    border-radius: 10px;
    box-shadow: 0 10px 32px #0003;
  }
  .toast {
    position: fixed;
    right: 14px;
    bottom: 52px;
    z-index: 2;
    max-width: min(560px, 100vw - 28px);
    padding: 6px 6px 6px 14px;
    overflow-wrap: anywhere;
  }
  .toast:not(.bad) {
    background: var(--raised);
  }
  .close {
    min-height: 26px;
    padding: 6px;
    border: 0;
    background: none;
  }
  dialog {
    display: flex;
    flex-direction: column;
    width: 620px;
    max-height: max(100vh - 130px, 80vh);
    margin-top: min(70px, 12vh);
    padding: 0;
    overflow: hidden;
    background: var(--ground);
    color: inherit;
  }
  dialog::backdrop {
    background: #0005;
  }
</style>
