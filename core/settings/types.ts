import type { ProblemData } from "../base/problem.ts";
import type { DateStyle } from "../formats/diary/date-styles.ts";
import type { Journal } from "../formats/journal/journal.ts";
import type { Keywords } from "../formats/org/keywords.ts";
import type { Environment } from "./places.ts";

export const SETTING_KEYS = [
  "MEMEX_DIR",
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
  "MEMEX_STATE_DIR",
  "MEMEX_MODELS_DIR",
  "MEMEX_MODEL",
  "MEMEX_EMBED_MODEL",
  "MEMEX_RANK_MODEL",
  "MEMEX_SPEECH_MODEL",
  "MEMEX_SPEECH_LANGUAGES",
  "MEMEX_RECORDINGS",
  "MEMEX_MODEL_TIER",
  "MEMEX_THREADS",
  "MEMEX_REMOTE_URL",
  "MEMEX_REMOTE_MODEL",
  "MEMEX_REMOTE_KEY",
  "MEMEX_PRIVATE_TAGS",
  "MEMEX_TODO_KEYWORDS",
  "MEMEX_SEQUENTIAL",
  "MEMEX_AGENDA",
  "MEMEX_DIARY_STYLE",
  "MEMEX_REMINDERS",
  "MEMEX_REMINDER_LEAD",
  "MEMEX_MORNING",
  "MEMEX_AUTO",
  "MEMEX_AUTO_FILE",
  "MEMEX_AUTO_DISTILL",
  "MEMEX_AUTO_PROMOTE",
  "MEMEX_AUTO_LOG",
  "MEMEX_AUTO_COMMIT",
  "MEMEX_DISTILL",
  "MEMEX_SYNC",
  "MEMEX_FETCH",
  "MEMEX_EDITOR",
] as const;

export type SettingKey = (typeof SETTING_KEYS)[number];

export interface SettingValue {
  readonly value: string;
  readonly origin: "environment" | "folder" | "config";
  /** For messages: "the environment", or the file's path. */
  readonly where: string;
}

/** Paths relative to the memex folder, with forward slashes. */
export interface Layout {
  readonly inbox: string;
  readonly gtd: string;
  /** A folder, or the one Org file that is the whole journal. Empty for the memex folder itself. */
  readonly daily: string;
  readonly journal: Journal;
  /** As `org-attach-id-dir`: beside each file, or after a slash, in the memex folder. */
  readonly attachments: string;
  /** The folder of atomic notes; empty when that is the memex folder itself. */
  readonly notes: string;
  /** The knowledge document. */
  readonly knowledge: string;
  /** A folder. */
  readonly archive: string;
  /** The hashes of distilled log entries. */
  readonly ledger: string;
}

export type AutomaticJob = "file" | "distill" | "promote" | "log" | "commit";

export interface Settings {
  readonly dir: string;
  readonly user: string;
  readonly assistant: string;
  readonly layout: Layout;
  /** The per-user .env that the settings window edits. */
  readonly configFile: string;
  /** Holds one subfolder a memex; see `Vault.state`. */
  readonly stateDir: string;
  readonly modelsDir: string;
  /** Each is a catalogue name, an absolute GGUF path or `none`; null stands for the catalogue's default. */
  readonly models: Readonly<Record<"chat" | "embedder" | "ranker" | "speech", string | null>>;
  /** The codes of the languages that the user speaks, the likeliest first. None stands for any. */
  readonly speechLanguages: readonly string[];
  /** What becomes of a capture's recording once it has been transcribed. */
  readonly recordings: "keep" | "discard";
  readonly tier: "auto" | "small" | "capable";
  /** Null lets Memex choose. */
  readonly threads: number | null;
  readonly remote: { readonly url: string; readonly model: string | null; readonly key: string | null } | null;
  /** Always includes `@personal`. */
  readonly privateTags: readonly string[];
  /** Set if they are not all understood. Nothing may then go to a model or an outside tool. */
  readonly privateTagsFault: ProblemData | null;
  readonly keywords: Keywords;
  readonly sequential: "marked" | "all";
  /** Globs; none means every Org file. */
  readonly agenda: readonly string[];
  /** Emacs's `calendar-date-style`, for the arguments of diary expressions. */
  readonly diaryStyle: DateStyle;
  /** `lead` is in minutes, and `morning` in minutes of the day; null for no summary. */
  readonly reminders: { readonly on: boolean; readonly lead: number; readonly morning: number | null };
  readonly auto: boolean;
  /** Each job's own switch. All but `commit` need `auto` as well. */
  readonly jobs: Readonly<Record<AutomaticJob, boolean>>;
  /** `auto` writes the notes that distill is sure of; `suggest` writes none unasked. */
  readonly distill: "auto" | "suggest";
  readonly sync: "push" | "commit" | "off";
  readonly fetch: "public" | "all" | "off";
  /** `system`, `emacs`, `vscode`, or a command with `{file}` and `{line}`. */
  readonly editor: string;
  /** What these settings were loaded with. Child processes such as git start from it. */
  readonly environment: Environment;
  /** The keys that were set, as written. */
  readonly given: Readonly<Partial<Record<SettingKey, SettingValue>>>;
  /** Keys that were ignored, and why. */
  readonly warnings: readonly string[];
}
