import { dirname, isAbsolute, posix, relative, resolve, sep } from "node:path";
import { formatDate, isDatePattern } from "../formats/journal/date-pattern.ts";
import { isOneFile } from "../formats/journal/journal-name.ts";
import { defaultJournal, type Journal, JOURNAL_STYLES } from "../formats/journal/journal.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import { DEFAULT_KEYWORDS, type Keywords, parseKeywords } from "../formats/org/keywords.ts";
import { Problem } from "../base/problem.ts";
import { type Environment, userPlaces } from "./places.ts";
import { type Layout, SETTING_KEYS, type SettingKey, type Settings, type SettingValue } from "./types.ts";

export type RawSettings = Partial<Record<SettingKey, SettingValue>>;

export const DEFAULT_PLACES = {
  inbox: "inbox.org",
  gtd: "gtd.org",
  daily: "daily",
  notes: "notes",
  archive: "archive",
};

function invalid(key: SettingKey, setting: SettingValue, cure: string): Problem {
  const shown = key === "MEMEX_REMOTE_KEY" ? "" : ` is "${setting.value}", which`;
  const details = { key, resettable: setting.origin === "config" };
  return new Problem("bad-setting", `${key} in ${setting.where}${shown} is not valid.`, cure, details);
}

/** Reads one key at a time from what was given, refusing bad values by key and file. */
export class SettingsReader {
  private readonly given: RawSettings;
  private readonly env: Environment;
  private readonly dir: string | undefined;

  constructor(given: RawSettings, env: Environment, dir?: string) {
    this.given = given;
    this.env = env;
    this.dir = dir;
  }

  text(key: SettingKey): string | null {
    const setting = this.given[key];
    if (setting && /\p{Cc}/u.test(setting.value)) throw invalid(key, setting, "Keep it on one line.");
    return setting?.value ?? null;
  }

  choice<const Option extends string>(key: SettingKey, options: readonly [Option, ...Option[]]): Option {
    const setting = this.given[key];
    if (!setting) return options[0];
    const option = options.find((known) => known === setting.value.toLowerCase());
    if (!option) throw invalid(key, setting, `Use one of: ${options.join(", ")}.`);
    return option;
  }

  count(key: SettingKey): number | null {
    const setting = this.given[key];
    if (setting && !/^[1-9]\d{0,2}$/.test(setting.value)) throw invalid(key, setting, "Use a whole number from 1.");
    return setting ? Number(setting.value) : null;
  }

  reminders(): Settings["reminders"] {
    const { MEMEX_REMINDER_LEAD: lead, MEMEX_MORNING: morning } = this.given;
    if (lead && !/^\d{1,4}$/.test(lead.value)) throw invalid("MEMEX_REMINDER_LEAD", lead, "Use a number of minutes.");
    const time = /^([01]?\d|2[0-3])(?::([0-5]\d))?$/.exec(morning?.value ?? "");
    if (morning && !time && morning.value.toLowerCase() !== "off") {
      throw invalid("MEMEX_MORNING", morning, "Use a time such as 08:00, or off.");
    }
    return {
      on: this.isOn("MEMEX_REMINDERS"),
      lead: Number(lead?.value ?? 0),
      morning: time && Number(time[1]) * 60 + Number(time[2] ?? 0),
    };
  }

  private expand(key: SettingKey, setting: SettingValue): string {
    const { home } = userPlaces(this.env);
    const known = new Map(
      Object.entries({ ...(setting.origin === "folder" ? {} : this.env), HOME: home, MEMEX_DIR: this.dir }),
    );
    return (this.text(key) ?? "")
      .replace(/^~(?=$|[\\/])/, () => home)
      .replaceAll(/\$(?:\{(\w+)\}|([A-Za-z_]\w*))/g, (whole: string, braced?: string, bare?: string) => {
        const value = known.get(braced ?? bare ?? "");
        // The shell has already expanded the environment, so a dollar sign that is left there is part of the name.
        if (value !== undefined || setting.origin === "environment") return value ?? whole;
        throw invalid(key, setting, `${whole} has no value here; write the path out.`);
      });
  }

  /** A relative path starts at the working directory when it comes from the environment, else at its file. */
  path(key: SettingKey): string | null {
    const setting = this.given[key];
    if (!setting) return null;
    return resolve(setting.origin === "environment" ? "." : dirname(setting.where), this.expand(key, setting));
  }

  inside(key: SettingKey, fallback: string, kind: "file" | "folder" | "either"): string {
    const setting = this.given[key];
    if (!setting || !this.dir) return fallback;
    const path = relative(this.dir, resolve(this.dir, this.expand(key, setting).replaceAll("\\", "/")));
    const parts = path.split(sep);
    if (isAbsolute(path) || parts.some((part) => part.startsWith(".")) || (path === "" && kind !== "either")) {
      throw invalid(key, setting, `Use a path inside ${this.dir}, outside any dot-folder.`);
    }
    if (kind === "file" && !/\.org$/i.test(path)) throw invalid(key, setting, "Name a file that ends in .org.");
    return parts.join("/").normalize("NFC");
  }

  model(key: SettingKey): string | null {
    const value = this.text(key);
    return value && /[\\/]|\.gguf$/i.test(value) ? this.path(key) : (value?.toLowerCase() ?? null);
  }

  languages(key: SettingKey): string[] {
    const setting = this.given[key];
    const codes = setting?.value.toLowerCase().match(/[^\s,;]+/g) ?? [];
    if (setting && codes.some((code) => !/^[a-z]{2,3}$/.test(code)))
      throw invalid(key, setting, 'List the codes of languages, such as "cs, en".');
    return codes;
  }

  keywords(): Keywords {
    const setting = this.given.MEMEX_TODO_KEYWORDS;
    if (!setting) return DEFAULT_KEYWORDS;
    const keywords = parseKeywords([setting.value.normalize("NFC").replaceAll(",", " ").replaceAll("|", " | ")]);
    if (keywords.open.length > 0 && keywords.done.length > 0) return keywords;
    throw invalid("MEMEX_TODO_KEYWORDS", setting, 'List open keywords, a bar, then finished ones: "TODO NEXT | DONE".');
  }

  remote(): Settings["remote"] {
    const setting = this.given.MEMEX_REMOTE_URL;
    if (!setting) return null;
    const url = setting.value.replace(/\/+$/, "");
    if (!/^https?:\/\/.+\/v1$/i.test(url) || !URL.canParse(url)) {
      throw invalid("MEMEX_REMOTE_URL", setting, "Use an http(s) address that ends in /v1.");
    }
    return { url, model: this.text("MEMEX_REMOTE_MODEL"), key: this.text("MEMEX_REMOTE_KEY") };
  }

  isOn(key: SettingKey): boolean {
    return this.choice(key, ["on", "off"]) === "on";
  }

  private journal(daily: string): Journal {
    const { MEMEX_JOURNAL: style, MEMEX_JOURNAL_NAME: name, MEMEX_JOURNAL_HEADING: heading } = this.given;
    const usual = defaultJournal(
      !style && isOneFile({ daily }) ? "datetree" : this.choice("MEMEX_JOURNAL", JOURNAL_STYLES),
    );
    const codes = "Write the date with the codes of Emacs's format-time-string, such as %Y, %m, %d and %A.";
    if (heading && !isDatePattern(heading.value)) throw invalid("MEMEX_JOURNAL_HEADING", heading, codes);
    if (name && !isDatePattern(name.value)) throw invalid("MEMEX_JOURNAL_NAME", name, codes);
    const sample = name && formatDate(name.value, new Date(2026, 0, 1));
    if (
      name &&
      sample &&
      (!(isOrgFile(sample) || /\.(?:md|markdown|txt)$/i.test(sample)) || /(?:^|\/)[./]|[\\:]/.test(sample))
    ) {
      const cure =
        "Use a name inside MEMEX_DAILY that ends in .org or .md, or is only a date, such as %Y/%Y-%m-%d.org.";
      throw invalid("MEMEX_JOURNAL_NAME", name, cure);
    }
    return {
      style: usual.style,
      name: this.text("MEMEX_JOURNAL_NAME") ?? usual.name,
      heading: this.text("MEMEX_JOURNAL_HEADING") ?? usual.heading,
    };
  }

  private attachments(): string {
    const setting = this.given.MEMEX_ATTACHMENTS;
    if (!setting || !this.dir) return "data";
    const typed = this.expand("MEMEX_ATTACHMENTS", setting);
    const path = relative(this.dir, resolve(this.dir, typed)).replaceAll(sep, "/");
    if (isAbsolute(path) || /^$|^\.\.(?:\/|$)|(?:^|\/)\.git(?:\/|$)/i.test(path)) {
      throw invalid(
        "MEMEX_ATTACHMENTS",
        setting,
        "Use a folder's name, such as data, or $MEMEX_DIR/.attach for one place.",
      );
    }
    return isAbsolute(typed) ? `/${path}` : path;
  }

  layout(): Layout {
    const daily = this.inside("MEMEX_DAILY", DEFAULT_PLACES.daily, "either");
    const archive = this.inside("MEMEX_ARCHIVE", DEFAULT_PLACES.archive, "folder");
    const notes = this.inside("MEMEX_NOTES", DEFAULT_PLACES.notes, "either");
    const knowledge = /\.org$/i.test(notes) ? notes : posix.join(notes, "notes.org");
    const layout = {
      inbox: this.inside("MEMEX_INBOX", DEFAULT_PLACES.inbox, "file"),
      gtd: this.inside("MEMEX_GTD", DEFAULT_PLACES.gtd, "file"),
      daily,
      journal: this.journal(daily),
      attachments: this.attachments(),
      notes: posix.dirname(knowledge).replace(/^\.$/, ""),
      knowledge,
      archive,
      ledger: `${archive}/distilled.org`,
    };
    // Filing empties the inbox, so anything else kept in that file would be filed away.
    const others = { MEMEX_GTD: layout.gtd, MEMEX_NOTES: knowledge, MEMEX_DAILY: daily };
    const shared = SETTING_KEYS.find((name) => Reflect.get(others, name) === layout.inbox);
    const key = shared && (this.given[shared] ? shared : "MEMEX_INBOX");
    const setting = key && this.given[key];
    if (key && setting) throw invalid(key, setting, "The inbox needs a file of its own.");
    return layout;
  }
}
