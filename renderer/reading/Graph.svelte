<!-- @component A note among its neighbours. The lists under it hold the same notes, for the keyboard and screen readers. -->
<script lang="ts">
  import ForceGraph, { type LinkObject, type NodeObject } from "force-graph";
  import type { Hit } from "../../core/services/search/hit.ts";
  import type { Neighbours } from "../../core/services/search/neighbours.ts";

  type Dot = NodeObject & { hit: Hit };
  type Line = LinkObject<Dot> & { loose: boolean };

  const HEIGHT = 230;
  const MAX_LABEL_LENGTH = 22;

  const { around, go }: { around: Neighbours; go: (hit: Hit) => void } = $props();
  let width = $state(0);
  let drawn: ForceGraph<Dot, Line> | undefined = $state.raw();
  const idOf = ({ file, line }: Hit): string => `${file}:${line}`;

  function mount(element: HTMLElement): () => void {
    // A canvas knows no CSS variables, so each colour is read from the page as it is drawn.
    const colour = (property: "color" | "borderTopColor" | "outlineColor"): string =>
      getComputedStyle(element)[property];
    const chart = new ForceGraph<Dot, Line>(element)
      .height(HEIGHT)
      .enableZoomInteraction(false)
      .enablePanInteraction(false)
      .enableNodeDrag(false)
      .nodeLabel(() => "")
      .linkColor(() => colour("borderTopColor"))
      .linkLineDash(({ loose }) => (loose ? [3, 3] : null))
      .linkDirectionalArrowLength(({ loose }) => (loose ? 0 : 5))
      .linkDirectionalArrowRelPos(0.6)
      .nodeCanvasObject(({ hit, x = 0, y = 0, fx }, pen, scale) => {
        const letters = Array.from(hit.title);
        pen.fillStyle = colour(fx === 0 ? "outlineColor" : "color");
        pen.beginPath();
        pen.arc(x, y, (fx === 0 ? 6 : 4) / scale, 0, 2 * Math.PI);
        pen.fill();
        Object.assign(pen, { font: `${11 / scale}px system-ui`, textAlign: "center", textBaseline: "top" });
        pen.fillText(
          letters.slice(0, MAX_LABEL_LENGTH).join("") + (letters.length > MAX_LABEL_LENGTH ? "…" : ""),
          x,
          y + 8 / scale,
        );
      })
      .nodeRelSize(8)
      .onNodeClick(({ hit }) => go(hit))
      .warmupTicks(150)
      .cooldownTicks(0)
      .onEngineStop(() => chart.zoomToFit(0, 26).zoom(Math.min(chart.zoom(), 1.3)));
    chart.d3Force("charge")?.strength(-420);
    chart.d3Force("link")?.distance(85);
    const theme = matchMedia("(prefers-color-scheme: dark)");
    const redraw = (): unknown => chart.nodeRelSize(8);
    theme.addEventListener("change", redraw);
    drawn = chart;
    return () => {
      theme.removeEventListener("change", redraw);
      chart._destructor();
    };
  }

  $effect(() => {
    const { note, links, backlinks, mentions, related, edges } = around;
    const others = new Map([...links, ...backlinks, ...mentions, ...related].map((hit) => [idOf(hit), hit]));
    others.delete(idOf(note));
    const loose = [...mentions, ...related].map((hit) => ({ source: idOf(note), target: idOf(hit), loose: true }));
    drawn?.width(width).graphData({
      nodes: [{ id: idOf(note), hit: note, fx: 0, fy: 0 }, ...Array.from(others, ([id, hit]) => ({ id, hit }))],
      links: [...edges.map(([source, target]) => ({ source, target, loose: false })), ...loose],
    });
  });
</script>

<div class="frame" role="img" aria-label="A graph of the notes that are listed below" bind:clientWidth={width}>
  <div class="chart" {@attach mount}></div>
</div>

<style>
  .frame {
    flex: none;
    height: 230px;
    overflow: hidden;
    border-radius: 8px;
    background: var(--panel);
  }
  .chart {
    border-top-color: var(--edge);
    outline-color: var(--accent);
    color: var(--muted);
  }
  .chart :global(.clickable) {
    cursor: pointer;
  }
</style>
