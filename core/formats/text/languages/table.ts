import { stemmer as danish } from "@orama/stemmers/danish";
import { stemmer as dutch } from "@orama/stemmers/dutch";
import { stemmer as finnish } from "@orama/stemmers/finnish";
import { stemmer as french } from "@orama/stemmers/french";
import { stemmer as german } from "@orama/stemmers/german";
import { stemmer as hungarian } from "@orama/stemmers/hungarian";
import { stemmer as italian } from "@orama/stemmers/italian";
import { stemmer as norwegian } from "@orama/stemmers/norwegian";
import { stemmer as portuguese } from "@orama/stemmers/portuguese";
import { stemmer as romanian } from "@orama/stemmers/romanian";
import { stemmer as russian } from "@orama/stemmers/russian";
import { stemmer as spanish } from "@orama/stemmers/spanish";
import { stemmer as swedish } from "@orama/stemmers/swedish";
import { stemmer as turkish } from "@orama/stemmers/turkish";
import { stemmer as ukrainian } from "@orama/stemmers/ukrainian";
import { stopwords as danishStops } from "@orama/stopwords/danish";
import { stopwords as dutchStops } from "@orama/stopwords/dutch";
import { stopwords as finnishStops } from "@orama/stopwords/finnish";
import { stopwords as frenchStops } from "@orama/stopwords/french";
import { stopwords as germanStops } from "@orama/stopwords/german";
import { stopwords as hungarianStops } from "@orama/stopwords/hungarian";
import { stopwords as italianStops } from "@orama/stopwords/italian";
import { stopwords as norwegianStops } from "@orama/stopwords/norwegian";
import { stopwords as portugueseStops } from "@orama/stopwords/portuguese";
import { stopwords as romanianStops } from "@orama/stopwords/romanian";
import { stopwords as russianStops } from "@orama/stopwords/russian";
import { stopwords as spanishStops } from "@orama/stopwords/spanish";
import { stopwords as swedishStops } from "@orama/stopwords/swedish";
import { stopwords as turkishStops } from "@orama/stopwords/turkish";
import { stopwords as ukrainianStops } from "@orama/stopwords/ukrainian";
import { czech } from "./czech.ts";
import { english } from "./english.ts";
import type { Language } from "./row.ts";

/** The search index stores sets of languages as bits over this list, so a change of order needs a new cache version. */
export const LANGUAGES: readonly Language[] = [
  english,
  czech,
  {
    code: "ru",
    stem: russian,
    stopWords: russianStops,
    common: true,
    negations: "не|нет|без",
    numbers: {
      2: "два две",
      3: "три",
      4: "четыре",
      5: "пять",
      6: "шесть",
      7: "семь",
      8: "восемь",
      9: "девять",
      10: "десять",
    },
    titles: "т\\.е|т\\.к|напр|ул|им|г|см",
    shortForms: "т\\.д|т\\.п|др|руб",
  },
  {
    code: "de",
    stem: german,
    stopWords: germanStops,
    capitalisesNouns: true,
    changes:
      "jetzt|nun|inzwischen|ab sofort|nicht mehr|statt|neue?[rsnm]?|geandert|umgezogen|verlegt|verschoben|gewechselt|erhoht|gesenkt",
    stresses: "jetzt|nun|neue?[rsnm]?",
    additions: "auch|weitere[rs]?|zweite[rs]?",
    states: "ist|sind|kostet|hat|lautet",
    belonging: "fur|vo[nm]|i[nm]|a[nm]|beim?|zu[mr]?",
    secondPerson: "du|dein\\w*|euer|eure\\w*",
    firstPerson: "ich|mein\\w*|wir|unser\\w*",
    one: "ein(?:e[mnr]?)?",
    // With no pause after it, "also" holds the place before the verb, and the sentence would break without it.
    leads: `ach(?: ja| so)?|(?:also|ubrigens)(?=[,:]|$)|na ?ja|und|ah+m|nur zur info|notiz an mich(?: selbst)?
      (?:nur )?damit ich'?s? (?:es )?nicht vergesse`,
    tails: "gut zu wissen|wer hatte das gedacht|ubrigens",
    fillers: "ah+m",
    joiners: "und",
    negations: "nicht|kein\\w*|nie|ohne",
    doubts: "vielleicht|wohl|angeblich|vermutlich|wahrscheinlich",
    objections: "aber|allerdings|jedoch",
    ideaLabels: "heute gelernt|(?:idee|erkenntnis|lehre|merke)(?=:)",
    attribution: "sagte?|meint|laut",
    qualifiers: "wenn|ausser|sonst",
    newSubject: "ubrigens",
    leans: "es|er|sie|dann|aber|sonst",
    pronouns: "(?:er|sie|es|dies|diese[rs]?)\\b",
    conjunctions: "weil",
    subordinators: "wenn|als",
    numbers: {
      2: "zwei",
      3: "drei",
      4: "vier",
      5: "funf",
      6: "sechs",
      7: "sieben",
      9: "neun",
      10: "zehn",
      12: "zwolf",
      20: "zwanzig",
      100: "hundert",
      1000: "tausend",
    },
    titles: "z\\.b|d\\.h|u\\.a|bzw|vgl|ggf|evtl|inkl|nr|hr",
    shortForms: "usw",
    beforeOrdinal: "am|im|vom|zum|der|den|dem|das|die",
  },
  {
    code: "es",
    stem: spanish,
    stopWords: spanishStops,
    leads: "bueno(?=,)|pues|oye|por cierto|a ver(?=,)|y|resulta que|nota mental",
    tails: "ja(?:ja)+|por cierto",
    fillers: "basicamente",
    joiners: "y",
    negations: "nunca|sin",
    doubts: "quizas?|creo",
    objections: "pero|aunque|sin embargo",
    ideaLabels: "hoy aprendi|leccion(?=:)",
    attribution: "dice|dijo|segun",
    conjunctions: "porque",
    subordinators: "si|en|cuando",
    numbers: { 4: "cuatro", 5: "cinco", 6: "seis", 7: "siete", 8: "ocho", 9: "nueve", 10: "diez", 20: "veinte" },
    titles: "sr|sra|srta|dra|p\\.ej",
  },
  {
    code: "fr",
    stem: french,
    stopWords: frenchStops,
    leads: "bon(?=,)|alors|ben|bref|au fait|euh|et|pour info",
    tails: "mdr|au fait|bon a savoir",
    fillers: "euh|franchement",
    joiners: "et",
    negations: "pas|jamais|sans",
    doubts: "peut-etre",
    objections: "mais|pourtant|cependant",
    ideaLabels: "lecon(?= ?:)|idee(?= ?:)|a retenir(?= ?:)",
    attribution: "dit|selon",
    pronouns: "(?:cela|ceci|elles?|ils)\\b",
    conjunctions: "parce",
    subordinators: "si|quand|lorsque|en|dans|pour|avec",
    closers: "plus|pas",
    numbers: { 2: "deux", 3: "trois", 4: "quatre", 5: "cinq", 8: "huit", 10: "dix", 20: "vingt" },
    titles: "mme|mlle",
  },
  { code: "it", stem: italian, stopWords: italianStops },
  { code: "pt", stem: portuguese, stopWords: portugueseStops },
  { code: "ro", stem: romanian, stopWords: romanianStops, negations: "nu|fara", titles: "dl|dna|dvs" },
  { code: "nl", stem: dutch, stopWords: dutchStops },
  { code: "sv", stem: swedish, stopWords: swedishStops },
  { code: "da", stem: danish, stopWords: danishStops },
  { code: "no", stem: norwegian, stopWords: norwegianStops },
  { code: "fi", stem: finnish, stopWords: finnishStops },
  { code: "hu", stem: hungarian, stopWords: hungarianStops },
  { code: "tr", stem: turkish, stopWords: turkishStops },
  { code: "uk", stem: ukrainian, stopWords: ukrainianStops },
  {
    code: "pl",
    stopWords:
      "i w we na sie jest sa byl byla ze z do o od po dla przy przed ale lub albo czy gdzie ktory ktora ktore nie juz jeszcze tylko tez oraz przez bardzo trzeba".split(
        " ",
      ),
  },
  {
    code: "sk",
    stem: czech.stem,
    stopWords:
      "a v vo na sa si je su som sme bol bola bolo ze z zo s so do o od po pre pri pred ale alebo ked ako kto ktory ktora ktore nie uz este len iba tiez aj pretoze".split(
        " ",
      ),
  },
  { code: "ja", mainClauseLast: true, pronouns: "それ|これ|その|この", ideaLabels: "(?:教訓|学び)(?=:)" },
  { code: "zh" },
  { code: "ko" },
  { code: "el" },
  { code: "ar", prefixes: ["ال", "وال", "بال", "كال", "فال", "لل", "ولل", "وبال"] },
  { code: "he", prefixes: ["ה", "וה", "שה", "מה", "ב", "ל", "ו"] },
  { code: "hi" },
  { code: "th" },
];
