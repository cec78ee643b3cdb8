import { DATE_STYLES } from "../formats/diary/date-styles.ts";
import { userInfo } from "node:os";
import { join } from "node:path";
import { explain, Problem } from "../base/problem.ts";
import { readEnvFile, readEnvText } from "./env-file.ts";
import { type Environment, userPlaces } from "./places.ts";
import {
  isPrivateTagsKey,
  PRIVATE_TAGS_KEY,
  privateTagLines,
  readPrivateTags,
  type TypedTags,
} from "./private-tags.ts";
import { type RawSettings, SettingsReader } from "./reader.ts";
import { SETTING_KEYS, type SettingKey, type Settings, type SettingValue } from "./types.ts";

// The folder's .env can arrive by sync, so it may not choose a model, a server, a command or a place outside.
const FOLDER_KEYS: ReadonlySet<string> = new Set<SettingKey>([
  "MEMEX_USER",
  "MEMEX_ASSISTANT",
  "MEMEX_INBOX",
  "MEMEX_GTD",
  "MEMEX_DAILY",
  "MEMEX_JOURNAL",
  "MEMEX_JOURNAL_NAME",
  "MEMEX_JOURNAL_HEADING",
  "MEMEX_ATTACHMENTS",
  "MEMEX_NOTES",
  "MEMEX_ARCHIVE",
  "MEMEX_AGENDA",
  "MEMEX_DIARY_STYLE",
  "MEMEX_TODO_KEYWORDS",
  "MEMEX_SEQUENTIAL",
  "MEMEX_PRIVATE_TAGS",
]);

function collect(values: Environment, origin: SettingValue["origin"], where: string, warnings: string[]): RawSettings {
  const given: RawSettings = {};
  for (const [name, raw] of Object.entries(values)) {
    const key = SETTING_KEYS.find((known) => known === name);
    const value = raw?.trim();
    if (!value || !name.startsWith("MEMEX_")) continue;
    if (!key) {
      if (origin !== "environment") warnings.push(`${name} in ${where} is not a setting. Check its spelling.`);
    } else if (origin === "folder" && !FOLDER_KEYS.has(key)) {
      warnings.push(`${key} in ${where} is ignored, as that file can arrive by sync. Move it to your own settings.`);
    } else given[key] = { value, origin, where };
  }
  return given;
}

function loginName(env: Environment): string {
  try {
    return env.USER || env.USERNAME || userInfo().username;
  } catch {
    // A container's user may have no entry in the password file.
    return "Me";
  }
}

/**
 * Settings from the environment, then the folder's .env, then the user's own. `pending` stands in for keys of the
 * user's own file, so that a change can be checked before it is saved.
 */
export function loadSettings(env: Environment, pending: Readonly<Record<string, string | null>> = {}): Settings {
  const places = userPlaces(env);
  const configFile = join(places.config, ".env");
  const warnings: string[] = [];
  const changes = Object.fromEntries(Object.entries(pending).map(([key, value]) => [key, value ?? undefined]));
  const config = collect({ ...readEnvFile(configFile), ...changes }, "config", configFile, warnings);
  const environment = collect(env, "environment", "the environment", warnings);
  const dir = new SettingsReader({ ...config, ...environment }, env).path("MEMEX_DIR") ?? join(places.home, "memex");
  const folder = collect(readEnvFile(join(dir, ".env")), "folder", join(dir, ".env"), warnings);
  const given = { ...config, ...folder, ...environment };
  const read = new SettingsReader(given, env, dir);
  // Every source adds private tags, so that a synced file can never take one away.
  const typedIn = (file: string): TypedTags[] =>
    privateTagLines(readEnvText(file) ?? "").map((value) => ({ value, where: file }));
  const isPending = PRIVATE_TAGS_KEY in pending;
  const { tags: privateTags, fault } = readPrivateTags([
    ...(isPending ? [{ value: pending[PRIVATE_TAGS_KEY] ?? "", where: configFile }] : typedIn(configFile)),
    ...typedIn(join(dir, ".env")),
    ...Object.entries(env).flatMap(([key, value = ""]) =>
      isPrivateTagsKey(key) ? { value, where: "the environment" } : [],
    ),
  ]);
  const refused = isPending && readPrivateTags([{ value: pending[PRIVATE_TAGS_KEY] ?? "", where: configFile }]).fault;
  if (refused) throw refused;
  if (fault) warnings.push(explain(fault));
  return {
    dir,
    user: (read.text("MEMEX_USER") ?? loginName(env)).normalize("NFC"),
    assistant: (read.text("MEMEX_ASSISTANT") ?? "Memex").normalize("NFC"),
    layout: read.layout(),
    configFile,
    stateDir: read.path("MEMEX_STATE_DIR") ?? places.state,
    modelsDir: read.path("MEMEX_MODELS_DIR") ?? places.models,
    models: {
      chat: read.model("MEMEX_MODEL"),
      embedder: read.model("MEMEX_EMBED_MODEL"),
      ranker: read.model("MEMEX_RANK_MODEL"),
      speech: read.model("MEMEX_SPEECH_MODEL"),
    },
    speechLanguages: read.languages("MEMEX_SPEECH_LANGUAGES"),
    recordings: read.choice("MEMEX_RECORDINGS", ["keep", "discard"]),
    tier: read.choice("MEMEX_MODEL_TIER", ["auto", "small", "capable"]),
    distill: read.choice("MEMEX_DISTILL", ["auto", "suggest"]),
    threads: read.count("MEMEX_THREADS"),
    remote: read.remote(),
    privateTags,
    privateTagsFault: fault && fault.toData(),
    keywords: read.keywords(),
    diaryStyle: read.choice("MEMEX_DIARY_STYLE", DATE_STYLES),
    sequential: read.choice("MEMEX_SEQUENTIAL", ["marked", "all"]),
    // Commas inside braces belong to the glob.
    agenda: (read.text("MEMEX_AGENDA")?.match(/(?:\{[^}]*\}|[^,;])+/g) ?? []).map((glob) => glob.trim()),
    reminders: read.reminders(),
    auto: read.isOn("MEMEX_AUTO"),
    jobs: {
      file: read.isOn("MEMEX_AUTO_FILE"),
      distill: read.isOn("MEMEX_AUTO_DISTILL"),
      promote: read.isOn("MEMEX_AUTO_PROMOTE"),
      log: read.isOn("MEMEX_AUTO_LOG"),
      commit: read.isOn("MEMEX_AUTO_COMMIT"),
    },
    sync: read.choice("MEMEX_SYNC", ["push", "commit", "off"]),
    fetch: fault ? "off" : read.choice("MEMEX_FETCH", ["public", "all", "off"]),
    editor: read.text("MEMEX_EDITOR") ?? "system",
    environment: env,
    given,
    warnings,
  };
}

/** Whether the .env files now hold other valid settings than these were loaded from. */
export function settingsChanged({ environment, given, privateTags }: Settings): boolean {
  try {
    const now = loadSettings(environment);
    return JSON.stringify([now.given, now.privateTags]) !== JSON.stringify([given, privateTags]);
  } catch (error) {
    // A file that is half edited is no reason to stop work under the last good settings.
    if (error instanceof Problem) return false;
    throw error;
  }
}
