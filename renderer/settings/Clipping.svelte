<script lang="ts">
  import { copy } from "../reading/copy.ts";
  import { call } from "../ui/bridge.ts";
  import { AsyncAction } from "../ui/async-action.svelte.ts";
  import { say } from "../ui/toast.svelte.ts";
  import Line from "./Line.svelte";

  const BOOKMARKLET =
    "javascript:void(location.href='memex://capture?'+new URLSearchParams({url:location.href,title:document.title,body:getSelection().toString().slice(0,20000)}))";

  const effort = new AsyncAction();

  async function setUp(): Promise<void> {
    await copy(BOOKMARKLET);
    await call("clipping set up", {});
    say({ text: "Copied. Make a bookmark in your browser, and paste this as its address.", lasting: true });
  }
</script>

<Line
  label="Clip from a browser"
  help="A bookmark that opens the popup with the page, and your selection as a quote."
  error={effort.error}
>
  {#snippet control(labelled)}<button {...labelled} onclick={() => effort.run(setUp)}>
      Copy the bookmarklet
    </button>{/snippet}
</Line>
