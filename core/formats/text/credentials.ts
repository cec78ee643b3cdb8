// Finds what looks like a password, key or token. This module loads secretlint, so start-up code imports it lazily.
import type { Span } from "../org/document.ts";
import { stopWordMask } from "./language.ts";
import { findKnownKeys } from "./secretlint.ts";
import { searchForm } from "./words.ts";

type LabelKind = "password" | "key" | "code";

/** The words that announce a credential. A `password` may be any word, a `key` looks random, and a `code` is digits. */
const LABELS: Record<LabelKind, string> = {
  password:
    "pass ?(?:word|phrase|code)s?|passwd|pwd?|psk|(?:seed|recovery|secret) (?:phrase|words)|(?:wi-?fi|wlan|wpa2?|network) key|" +
    "hesl[oa]|passw[oö]rt(?:er)?|kennwort|mots? de passe|mdp|contrase[nñ]as?|senhas?|wachtwoord|has[lł]o|l[oö]senord|" +
    "salasana|jelsz[oó]|пароль|密码|密碼|パスワード|비밀번호",
  key: "(?:api|access|secret|private|licen[cs]e|recovery|auth)keys?|keys?|secrets?|tokens?|bearer|credentials?|creds|log-?ins?|pass|authorization|klíč|clave|schlüssel",
  code:
    "pins?|puk|cv[vc]2?|combination|geheimzahl|" +
    "(?:door|gate|alarm|safe|lock|padlock|keypad|garage|entry|access|security|unlock|recovery|backup|2fa) codes?|" +
    "code (?:for|to|of) (?:the|my|our)(?: [a-z]+)? (?:door|gate|alarm|safe|lock|padlock|keypad|garage)",
};
const LABEL = new RegExp(`(?:(${LABELS.password})|(${LABELS.code})|${LABELS.key})(?![a-z])`, "gi");
/** These labels are often the last part of a compound, as in `PGPASSWORD` and `Routerpasswort`. */
const MAY_END_WORD = /^(?:passw|kennwort|wachtwoord|l[oö]senord|\P{sc=Latin})/iu;
/** Alone, these are everyday words. They count only right before their value. */
const WEAK_LABEL = /^(?:keys?|pass|pwd?|tokens?|secrets?|authorization|combination|pins?|clave|klíč|schlüssel)$/i;

const COPULA =
  "is|are|was|will be|(?:has |have )?(?:been )?(?:changed|set) to|reads|je|zní|ist|lautet|est|es|é|è|är|jest|это";
/** What joins a label to its value, such as "is now" or a colon. */
const CONNECTOR = new RegExp(
  String.raw`(?:['’]s|(?<=\s)(?:${COPULA}))(?:\s+(?:now|still|just|actually|set to|changed to))?:?\s+|[ \t]*(?::=?|=>?|->|→|：|[是为は])[ \t]*| [-–—] +`,
  "giu",
);
const PREPOSITION =
  /^\s+(?:for|to|of|on|at|in|from|na|k|ke|do|pro|od|für|vom|zum|de|du|del|para|do|da|voor|от|для)\s/iu;
/** What people say of a password without giving it. */
const PREDICATE =
  /^(?:\p{Ll}{2,}(?:ed|ly|[ai]ble)|wrong|correct|incorrect|valid|invalid|weak|strong|long|short|good|bad|easy|hard|simple|secure|insecure|safe|empty|blank|optional|missing|lost|forgotten|written|hidden|kept|sent|set|reset|shown|known|unknown|stolen|given|different|important|necessary|due|old|new|fine|ok|okay|case|none|null|nil|true|false|string|str|text|todo|tbd|see|ask|use|enter|type|pw|pwd|pass|password|secret)$/u;
const PLACEHOLDER =
  /^(?:[$%<{[(]|\.{3}|…|\*{3}|x{3}|(?:your|my|the)[-_])|^[A-Z]+(?:_[A-Z]+)+$|^[\w.]+[([]|^(?:process|os|self|this|env|config)\./;
/** Has letters and digits, but is an address, a path, a file, a date, a version, an ID or a name such as SHA-256. */
const ORDINARY =
  /:\/\/|^(?:id|file|attachment):|^[\w.+-]+@[\w-]+\.[a-z]|^[~.]*\/|\.[a-z]{2,5}$|^\d{4}-\d\d-\d\d|^v?\d+\.\d|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$|^1password|^\d+-?\p{Ll}+(?:-\p{Ll}+)*$|^(?:sha|aes|rsa|md|base|utf|oauth|wpa|ipv|fido|ed|argon|pbkdf|rfc|iso|x|win|python)-?\d+\p{Ll}{0,2}$|[()[\]{}<>,;]/iu;

/** Formats that secretlint lacks: JSON web tokens, Google's keys, a password in an address or a command, and a key cut short. */
const OTHER_KEYS =
  /\beyJ[\w-]{10,2000}\.eyJ[\w-]{10,4000}\.[\w-]{10,}|\bAIza[\w-]{35}|\bcurl .{0,200}?(?:-u|--user) ["']?[\w.@-]+:[^\s$<{"']{4,}|\bmysql\w* .{0,100}? -p[^\s$<{"']{4,}|:\/\/[^\s:/@]{1,100}:(?![$<{%*]|pass(?:word)?@)[^\s/@]{3,200}@[\w[]|\b(?:sk|gh[pousr]|xox[abpr]|glpat)[-_](?=[\w-]{0,60}\d)[\w-]{20,}|-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----\s[^-]{20,8000}/g;

/** How far from its label a value may stand, in characters. */
const REACH = 100;
const MIN_LENGTH = { password: 6, key: 8, weak: 16 };
/** A heading of more words than this is about passwords, and is not a label. */
const MAX_HEADING_WORDS = 5;
const HEADING = /^(\*+|#+)[ \t]/;

interface Word extends Span {
  /** Without quotes, markup or the punctuation around it. */
  readonly text: string;
  readonly quoted: boolean;
}

function wordsIn(text: string, start: number, end: number): Word[] {
  return [...text.slice(start, end).matchAll(/[^\s|，。]+/g)].map(({ 0: raw, index }) => ({
    start: start + index,
    end: start + index + raw.length,
    text: raw.slice(0, 500).replace(/^["'`“‘„«=~*(\u200B]+|["'`”’»=~*)}\].,;:?\u200B]{1,8}$/g, ""),
    quoted: /^["'`“‘„«=~]/.test(raw),
  }));
}

function looksRandom({ text }: Word, minLength: number): boolean {
  if (
    text.length < minLength ||
    PLACEHOLDER.test(text) ||
    ORDINARY.test(text) ||
    /[^\p{sc=Latin}\p{ASCII}]/u.test(text)
  )
    return false;
  const caseChanges = text.match(/\p{Ll}\p{Lu}/gu)?.length ?? 0;
  return (/\d/.test(text) && /\p{L}/u.test(text)) || caseChanges > Math.max(3, text.length / 6);
}

/** Whether the word that follows "password is" gives the password, as opposed to saying something about it. */
function givesPassword(word: Word, rest: string): boolean {
  const { text } = word;
  if (text.length < 3 || (PLACEHOLDER.test(text) && !/^[$%].*\d/.test(text)) || /:\/\/|^[~.]*\/|^1password/i.test(text))
    return false;
  if (!/^[\p{L}'’-]+$/u.test(text)) return /[\p{L}\p{N}]/u.test(text) && !/^\d{1,3}$/.test(text);
  const lower = text.toLowerCase();
  if (word.quoted) return !/^(?:pw|pwd|pass|password|secret|string)$/.test(lower);
  const isPhrase =
    rest.split(/\s+/, 5).filter((next) => /^\p{L}+\.?$/u.test(next) && stopWordMask(searchForm(next)) === 0).length >=
    3;
  return (
    stopWordMask(searchForm(lower.replace(/['’].*/, ""))) === 0 &&
    (!PREDICATE.test(lower) || (isPhrase && !/ed$|ly$/.test(lower)))
  );
}

function lineEnd(text: string, from: number, limit: number): number {
  const at = text.slice(from, from + limit).indexOf("\n");
  return at < 0 ? Math.min(text.length, from + limit) : from + at;
}

function lineStart(text: string, from: number, limit: number): number {
  const start = Math.max(0, from - limit);
  return start + text.slice(start, from).lastIndexOf("\n") + 1;
}

/** The value in "LABEL is VALUE", "LABEL for X: VALUE" or "LABEL VALUE". */
function statedValue(text: string, label: Span, kind: LabelKind, isWeak: boolean): Span | null {
  const after = text.slice(label.end, label.end + REACH);
  for (const { 0: connector, index } of after.matchAll(CONNECTOR)) {
    const between = after.slice(0, index).replace(/[ \t]{1,99}$/, "");
    const isDirect = /^["'`*\])]*(?: code| number)?$/.test(between);
    const namesUse = (PREPOSITION.test(between) || /^, .*,$/.test(between)) && !/[\n;!?]|\.\s/.test(between);
    if (!isDirect && !namesUse) break;
    const value = valueAt(text, label, label.end + index + connector.length, { kind, isWeak, isStated: true });
    if (value) return value;
  }
  if (!/^[ \t]/.test(after)) return null;
  // "User ann password swordfish" needs no verb.
  const isStated = /\buser(?:name)?:? +(?!and |or )\S+ +(?:and +)?$/i.test(
    text.slice(lineStart(text, label.start, REACH), label.start),
  );
  return valueAt(text, label, label.end + (after.startsWith(" to ") ? " to".length : 0), { kind, isWeak, isStated });
}

function valueAt(
  text: string,
  label: Span,
  from: number,
  { kind, isWeak, isStated }: { kind: LabelKind; isWeak: boolean; isStated: boolean },
): Span | null {
  const end = lineEnd(text, from, 4 * REACH);
  const [value] = wordsIn(text, from, end);
  if (!value) return null;
  if (
    kind === "code" &&
    /^[#*]?\d[\d-]{2,}[#*A-Z]?$|^\d\d$/.test(value.text) &&
    /^\D{0,2}(?:\d[ -]?){3}/.test(text.slice(value.start, end))
  )
    return { start: value.start, end };
  const rest = text.slice(value.end, end).trim();
  if (kind === "password" && !isStated && /^\d{4,}$/.test(value.text)) return value;
  // A pass phrase has spaces, so the rest of the line goes with it.
  if (kind === "password" && isStated && givesPassword(value, rest))
    return { start: value.start, end: /^\p{L}+$/u.test(value.text) ? end : value.end };
  const isAssigned =
    isStated &&
    /^(?:[\da-f-]{36}|[A-Z]{20,})$/.test(value.text) &&
    !(isWeak && /^keys?$/i.test(text.slice(label.start, label.end)));
  return isAssigned ||
    looksRandom(value, isWeak && kind !== "password" ? (isStated ? 10 : MIN_LENGTH.weak) : MIN_LENGTH.password)
    ? value
    : null;
}

/** The cells below a label that heads a table's column. */
function columnBelow(text: string, line: Span, label: Span): Span[] {
  const column = text.slice(line.start, label.start).split("|").length - 1;
  const cells: Span[] = [];
  const row = /\r?\n([ \t]*\|.*)/y;
  row.lastIndex = line.end;
  for (let found = row.exec(text); found; found = row.exec(text)) {
    if (/[\p{L}\p{N}]/u.test(found[1]!.split("|")[column] ?? ""))
      cells.push({ start: row.lastIndex - found[1]!.length, end: row.lastIndex });
  }
  return cells;
}

/** Values in the lines that a short heading, or a line that ends in a colon, introduces. Also returns where they end. */
function valuesBelow(text: string, line: Span, kind: LabelKind): { values: Span[]; end: number } {
  const level = HEADING.exec(text.slice(line.start, line.end))?.[1]?.length;
  const values: Span[] = [];
  let [start, hasBegun] = [line.end + 1, false];
  for (let end; start < text.length; start = end + 1) {
    end = lineEnd(text, start, text.length);
    const content = text.slice(start, end);
    const depth = HEADING.exec(content)?.[1]?.length;
    if (level ? depth !== undefined && depth <= level : depth !== undefined || (hasBegun && !content.trim())) break;
    if (!content.trim() || /^\s*(?::[\w-]+:|#\+|- State |CLOCK:|SCHEDULED:|DEADLINE:|CLOSED:)/.test(content)) continue;
    hasBegun = true;
    const words = wordsIn(text, start, end).filter(
      (word) => /[\p{L}\p{N}]/u.test(word.text) && !word.text.startsWith("[["),
    );
    const last = words.at(-1);
    const standsAlone =
      !depth &&
      last &&
      words.length <= MAX_HEADING_WORDS &&
      (words.length === 1 || /[:=/] +$/.test(text.slice(start, last.start)));
    if (standsAlone && (kind === "password" ? givesPassword(last, "") : /^\d[\d-]{3,}$/.test(last.text)))
      values.push(last);
    for (const word of words) if (looksRandom(word, MIN_LENGTH.key)) values.push(word);
  }
  return { values, end: start };
}

function labelledValues(text: string): Span[] {
  const found: Span[][] = [];
  // Labels within a stretch that has been read add nothing, and reading it again for each would be quadratic.
  let readUntil = 0;
  for (const match of text.matchAll(LABEL)) {
    const label = { start: match.index, end: match.index + match[0].length };
    const before = text[label.start - 1] ?? "";
    const startsWord = !/\p{L}/u.test(before) || (/\p{Ll}/u.test(before) && /^\p{Lu}/u.test(match[0]));
    if ((!startsWord && !MAY_END_WORD.test(match[0])) || before === "1") continue;
    const kind = match[1] ? "password" : match[2] ? "code" : "key";
    const line = { start: lineStart(text, label.start, REACH), end: lineEnd(text, label.end, 2 * REACH) };
    const isQualified = /(?:api|access|secret|private|licen[cs]e|recovery|auth|client|bot)[ _-]?$/i.test(
      text.slice(line.start, label.start),
    );
    const isWeak = WEAK_LABEL.test(match[0]) && !isQualified && match[0] !== "PIN";
    const stated = statedValue(text, label, kind, isWeak);
    if (stated) found.push([stated]);
    if (isWeak) continue;
    const words = wordsIn(text, line.start, line.end).filter(
      (word) => word.end <= label.start || word.start >= label.end,
    );
    const minLength = kind === "key" && !/^(?:log|cred)/i.test(match[0]) ? MIN_LENGTH.weak : MIN_LENGTH.key;
    found.push(
      words.filter(
        (word) =>
          looksRandom(word, minLength) ||
          (kind === "code" && /^\d{4,8}$/.test(word.text) && !/^(?:19|20)\d\d$/.test(word.text)),
      ),
    );
    if (stated || label.start < readUntil) continue;
    const [lead, trail] = [
      text.slice(line.start, label.start),
      text.slice(label.end, line.end).replace(/ \[\[id:.*/, ""),
    ];
    if (/^\s*\|(?:.*\|)?\s*$/.test(lead) && /^\s*\|/.test(trail) && kind !== "key") {
      const cells = columnBelow(text, line, label);
      found.push(cells);
      readUntil = cells.at(-1)?.end ?? readUntil;
    } else if (words.length <= MAX_HEADING_WORDS && (/^\s*(?::?|:\S+:)\s*$/.test(trail) || PREPOSITION.test(trail))) {
      const { values, end } = valuesBelow(text, line, kind);
      found.push(values);
      readUntil = end;
    }
  }
  return found.flat();
}

/** Where a text has credentials, in order of their starts. Spans may overlap. */
export function findCredentials(text: string): Span[] {
  const others = [...text.matchAll(OTHER_KEYS)].map(({ 0: key, index }) => ({ start: index, end: index + key.length }));
  return [...findKnownKeys(text), ...others, ...labelledValues(text)]
    .map(({ start, end }) => ({ start, end }))
    .sort((a, b) => a.start - b.start);
}

/** Whether a rewording has each of a text's credentials unchanged, and still recognisable as one. */
export function keepsCredentials(text: string, reworded: string): boolean {
  const valuesIn = (words: string): string[] =>
    findCredentials(words).map(({ start, end }) => {
      const value = words.slice(start, end);
      // A code's span runs to the end of its line.
      return /^\d[\d -]*\d(?=[.,]?(?: |$))/.exec(value)?.[0] ?? value.replace(/[.,]$/, "");
    });
  const kept = new Set(valuesIn(reworded));
  return kept.size > 0 && valuesIn(text).every((value) => kept.has(value));
}

export function hasCredential(text: string): boolean {
  return findCredentials(text).length > 0;
}
