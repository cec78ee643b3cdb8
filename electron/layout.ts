// The zoom and the sizes of panes, which every window shares and which outlast a restart.
import { app, BrowserWindow } from "electron";
import * as z from "zod";
import type { Layout } from "./contract.ts";
import type { Stores } from "./preferences.ts";
import { DEFAULT_LAYOUT, type Status } from "./status.ts";

export const layoutShape = z.object({
  zoom: z.number().min(0.5).max(3),
  panes: z.record(z.string().max(40), z.number().min(0).max(10_000)),
  hiddenPanes: z.array(z.string().max(40)).max(100),
  openFolders: z.array(z.string().max(4096)).max(1000),
});

/** The file can be edited by hand, and a window at a zoom of 0 could not be mended from inside. */
export function storedLayout({ preferences }: Stores): Layout {
  return layoutShape.safeParse(preferences.get("layout")).data ?? DEFAULT_LAYOUT;
}

/** Call it before any window is made. */
export function restoreLayout(stores: Stores, status: Status): void {
  status.update({ layout: storedLayout(stores) });
  app.on("browser-window-created", (_event, { webContents }) => {
    webContents.on("did-navigate", () => webContents.setZoomFactor(status.state.layout.zoom));
  });
}

export function changeLayout(stores: Stores, status: Status, changes: Partial<Layout>): void {
  const layout = { ...status.state.layout, ...changes };
  stores.preferences.set("layout", layout);
  status.update({ layout });
  if (changes.zoom) for (const { webContents } of BrowserWindow.getAllWindows()) webContents.setZoomFactor(layout.zoom);
}
