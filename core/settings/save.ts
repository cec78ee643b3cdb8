import { updateEnvFile } from "./env-file.ts";
import { loadSettings } from "./load.ts";
import type { SettingKey, Settings } from "./types.ts";

/** Checks new values for the user's own .env and saves them. A null or empty value restores the default. */
export function saveSettings(settings: Settings, values: Partial<Record<SettingKey, string | null>>): Settings {
  const changes = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, value?.trim() || null]));
  // The environment would hide a bad value from the check, until the day that it is unset.
  const hidden = Object.fromEntries(Object.keys(changes).map((key) => [key, undefined]));
  loadSettings({ ...settings.environment, ...hidden }, changes);
  updateEnvFile(settings.configFile, changes);
  return loadSettings(settings.environment);
}
