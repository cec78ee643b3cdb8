import * as z from "zod";
import { saveSettings } from "../../settings/save.ts";
import { SETTING_KEYS, type SettingKey, type Settings, type SettingValue } from "../../settings/types.ts";
import { command } from "../command.ts";

interface SettingRow {
  key: SettingKey;
  /** As written; null if it is not set. A remote key is never shown. */
  value: string | null;
  origin: SettingValue["origin"] | "default";
}

interface SettingsReport {
  file: string;
  settings: SettingRow[];
  warnings: readonly string[];
}

function report({ configFile, given, warnings }: Settings): SettingsReport {
  const settings = SETTING_KEYS.map((key): SettingRow => {
    const value = given[key] && (key === "MEMEX_REMOTE_KEY" ? "(hidden)" : given[key].value);
    return { key, value: value ?? null, origin: given[key]?.origin ?? "default" };
  });
  return { file: configFile, settings, warnings };
}

export const settingsCommands = {
  "settings list": command({
    summary: "Show each setting and where its value comes from",
    input: z.object({}),
    folderless: true,
    run: (memex) => Promise.resolve(report(memex.settings)),
    show: ({ file, settings }) => {
      const set = settings.filter((row) => row.value !== null);
      return [`Your settings file is ${file}.`, ...set.map((row) => `${row.key}=${row.value}  (${row.origin})`)].join(
        "\n",
      );
    },
  }),
  "settings set": command({
    summary: "Save a setting in your own .env; with no value, restore its default",
    input: z.object({
      key: z.enum(SETTING_KEYS).describe("such as MEMEX_DIR"),
      value: z.string().optional().describe("the new value"),
    }),
    folderless: true,
    cli: { args: ["key", "value"] },
    run: (memex, { key, value }) => {
      const saved = report(saveSettings(memex.settings, { [key]: value ?? null }));
      const origin = saved.settings.find((row) => row.key === key)?.origin;
      const outranked = origin === "environment" || origin === "folder";
      const warning = `${key} is also set in the ${origin === "folder" ? "folder's .env" : origin}, which takes precedence.`;
      return Promise.resolve(outranked ? { ...saved, warnings: [...saved.warnings, warning] } : saved);
    },
    show: ({ file, warnings }) => [`Saved in ${file}.`, ...warnings].join("\n"),
  }),
};
