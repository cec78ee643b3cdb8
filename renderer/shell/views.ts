import type { View } from "../../electron/contract.ts";

export const VIEWS: readonly { view: View; label: string; keys: string }[] = [
  { view: "library", label: "Library", keys: "Mod+0" },
  { view: "search", label: "Search", keys: "Mod+1" },
  { view: "agenda", label: "Agenda", keys: "Mod+2" },
  { view: "activity", label: "Activity", keys: "Mod+3" },
  { view: "audit", label: "Audit", keys: "Mod+4" },
  { view: "settings", label: "Settings", keys: "Mod+5" },
  { view: "privacy", label: "Privacy", keys: "Mod+6" },
  { view: "deleted", label: "Deleted", keys: "Mod+7" },
];
