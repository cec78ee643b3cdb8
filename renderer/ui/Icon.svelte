<script lang="ts" module>
  const PATHS = {
    library: "M8 4c-1.3-1-3.2-1.3-6-1.2v9.7c2.8-.1 4.7.2 6 1.2 1.3-1 3.2-1.3 6-1.2V2.8c-2.8-.1-4.7.2-6 1.2v9.7",
    search: "M7 12A5 5 0 1 0 7 2a5 5 0 0 0 0 10m3.7-1.3L14 14",
    agenda: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12M5.5 8.2l1.8 1.8 3.2-3.7",
    activity: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12M8 5v3.2l2 1.3",
    audit: "M8 1.8l5 1.7v4.2c0 3-2 5.2-5 6.5-3-1.3-5-3.5-5-6.5V3.5zM8 5.3v3m0 2.2v.1",
    settings:
      "M2 4.5h6m3.5 0H14M2 11.5h2.5m3.5 0h6M9.7 6.2a1.7 1.7 0 1 0 0-3.4 1.7 1.7 0 0 0 0 3.4m-3.4 7a1.7 1.7 0 1 0 0-3.4 1.7 1.7 0 0 0 0 3.4",
    privacy: "M3.5 7h9v6.5h-9zM5.5 7V4.8a2.5 2.5 0 0 1 5 0V7",
    capture: "M8 3v10M3 8h10",
    microphone: "M8 1.8a2 2 0 0 0-2 2v4a2 2 0 0 0 4 0v-4a2 2 0 0 0-2-2M3.6 7.5a4.4 4.4 0 0 0 8.8 0M8 12v2.2",
    quit: "M8 2v6M4.6 4a5.3 5.3 0 1 0 6.8 0",
    close: "M4 4l8 8m0-8l-8 8",
    chevron: "M6 4l4 4-4 4",
    folder: "M2 3.5h4l1.5 1.7H14v7.3H2z",
    file: "M4 2h5l3 3v9H4zM9 2v3h3",
    task: "M8 13.5a5.5 5.5 0 1 0 0-11 5.5 5.5 0 0 0 0 11",
    check: "M4 8.4l2.7 2.7L12 5.2",
    calendar: "M2.5 3.5h11v10h-11zM2.5 6.5h11M5.5 2v2.5m5-2.5v2.5",
    repeat: "M13 8a5 5 0 1 1-1.6-3.7M12 2v2.7H9.3",
    someday: "M2 3h12v3H2zM3 6v7h10V6M6.5 8.5h3",
    layers: "M8 2.5l6 3-6 3-6-3zM2 8l6 3 6-3M2 10.5l6 3 6-3",
    project: "M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12M8 8V2a6 6 0 0 1 6 6z",
    write: "M7 3H3v10h10V9M6.5 9.5l.5-2.3 5.3-5.2L14 3.7 8.8 9z",
    pin: "M6 2.5h4M6.5 2.5v4l-2 3h7l-2-3v-4M8 9.5V14",
    back: "M10 4L6 8l4 4",
    window: "M7 3H3v10h10V9M10 2.5h3.5V6m0-3.5L8 8",
    more: "M3.4 8h.2m4.3 0h.2m4.3 0h.2",
    deleted: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9",
    ask: "M2.5 3h11v8H7.5L4.5 13.5V11h-2z",
  };
</script>

<script lang="ts">
  const { name, size = 16 }: { name: keyof typeof PATHS; size?: number } = $props();
</script>

<svg viewBox="0 0 16 16" width={size} height={size} aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.4;
  }
</style>
