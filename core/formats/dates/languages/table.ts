import { czech } from "./czech.ts";
import { english } from "./english.ts";
import { french } from "./french.ts";
import { german } from "./german.ts";
import type { DateLanguage } from "./row.ts";
import { spanish } from "./spanish.ts";

/** The first is taken for a line that does not show its language. */
export const DATE_LANGUAGES: readonly DateLanguage[] = [english, czech, german, french, spanish];

/** Digits and Org's own syntax, which every language has. */
export const SHARED_FORMS: DateLanguage["forms"] = {
  isoDate: String.raw`{year}-{digits}-{digits}(t{clock})?
    {year}/{digits}/{digits}`,
  isoMonth: String.raw`{year}-(?=\d\d){digits}(?!-)`,
  dottedDate: String.raw`{digits}\.{digits}\.({anyYear})?
    {digits}\. {digits}\.(?! \d\.)
    {digits}\. ?{digits}\. ?{year}`,
  slashedDate: String.raw`{digits}/{digits}(/{anyYear})?
    {digits}-{digits}-{year}`,
  dayAfterWeekday: String.raw`{digits}(?=,? \d\d?(:\d\d| ?h| uhr))`,
  orgSpan: String.raw`\+\d{1,3}[hdwmy]`,
  timeZone: "(utc|gmt|[cew]es?t)",
  repeater: String.raw`\.?\+\+?[1-9]\d{0,2}[hdwmy](/\d{1,3}[dwmy])?`,
  notice: String.raw`--?\d{1,3}[dwmy]`,
};

/** Days in languages that have no row, so that a time beside one is not taken for today's. */
export const OTHER_DAYS = String.raw`(lune|marte|mercole|giove|vener)di|sabato|domenica|(dopo)?domani|oggi|stasera
  (segunda|terca|quarta|quinta|sexta)(-feira)?|amanha|hoje|dilluns|dimarts|dimecres|dijous|divendres|dissabte|diumenge|dema
  (maan|dins|woens|donder|vrij|zater|zon|man|tirs|tis|ons|tors|fre|lor|son)dag(en)?|overmorgen|i ?morg[eo]n
  poniedzialek|wtorek|srod[ae]|czwartek|piatek|sobote|niedziel[ae]|jutro|pojutrze|pondelok|utorok|stvrtok|piatok|nedel[au]|(po)?zajtra
  ponedj?elj[ae]k|utorak|torek|srij?ed[aou]|cetrtek|cetvrtak|pet[ae]k|subot[au]|nedj?elj[aou]|sutra|jutri
  luni|marti|miercuri|joi|vineri|sambata|duminica|(hetfo|kedd|szerda|csutortok|pentek|szombat|vasarnap)([eo]?n)?|holnap
  (maanantai|tiistai|keskiviikko|torstai|perjantai|lauantai|sunnuntai)(na)?|huomenna
  pazartesi|sali|carsamba|persembe|cuma|cumartesi|pazar|yarin|senin|selasa|rabu|kamis|jumat|sabtu|minggu|besok`;
