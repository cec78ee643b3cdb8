// How questions are put, one row a language. Each list is a regular expression for a question's folded words.

export type Cue = keyof typeof IN_ENGLISH;

const IN_ENGLISH = {
  /** Notes seldom have these words, so a search would take them for rare and telling ones. */
  asking: "who|whom|whose|what|when|where|which|why|how",
  degree: "how (?:many|much|long|often)",
  owning: "",
  when: "^when|(?:what|which) (?:day|date|month|year)",
  why: "^why|^how (?:do|does|did|can|to|come)",
  past: "did|was|were|had",
  /** A plural after the question word, or a word that asks for all. */
  list: `^(?:which|what) (?!of |is |was |does |has |did |do )(?:\\w+ ){0,2}(?:\\w+[^sui ]s|people) (?:do|does|did|have|has|had|are|were|am|is)
    ^(?:what|who) (?:are|were|all)|^list|^name all|^what(?:s| s| is) (?:on|in) (?:my|our|the) .+ list$`,
  /** What a question for a list has besides its title. */
  aroundList: "list|whats|wants?|needs?|still",
  /** With a period, it asks for all that was done then. */
  doings: `what (?:did|have) (?:i|we) (?:do|done|get done|work(?:ed)? on|get up to|been (?:doing|up to)|write|finish(?:ed)?)|what happened
    what (?:was|were) (?:i|we) (?:doing|up to|working on)|summari[sz]e(?: my)?|recap`,
  /** It opens a question, or stands in it, that only the question before explains. */
  followUp: "^and|^(?:what|how) about|that|it|there|then|they|them|he|him|she",
  /** The topic is whatever follows. */
  overview: `what(?: else| all| notes?| information)? (?:do|did|have) (?:i|we) (?:have|got|know|write|written|note|noted|save|saved)(?: down| in my notes)? (?:on|about|regarding)
    what(?:'s|’s| is)(?: there)? in my notes (?:on|about)
    (?:(?:show|list|give|tell)(?: me)?|summari[sz]e) (?:all )?(?:(?:of )?my notes|everything(?: i have| i know)?|what i (?:have|know)|an overview) (?:on|about|of)
    (?:(?:do i have|is there) (?:anything|any notes)|(?:my )?notes|everything|overview) (?:on|about|of)`,
  afterTopic: "in my notes",
  tasks: `tasks?|todos?|to dos?|agenda|my (?:plate|schedule|calendar|list)|appointments?|next (?:actions?|steps?)
    (?:i|we) (?:\\w+ )?(?:do|be doing|work on|working on)|(?:have|got|left|need) to (?:do|get done|finish)|(?:i|we) get done|needs (?:doing|to be done)`,
  dates: "due(?! to)|deadlines?|scheduled|planned|coming up|upcoming|^when|^what time",
  /** Questions about the past, about how to do something, or about what a thing is. */
  notTasks: "did|was i|were|(?<!get |be )done|finished|completed|last|^how(?! many)|^what is an?",
  overdue: "overdue|past due|late on|behind on",
  waiting: "waiting|blocked",
  stuck: "stuck|stalled",
  review: "needs?(?: my)? (?:review|attention)|to review",
  next: "next",
  /** With the stop words, what does not say which tasks are meant. */
  idle: `whats|s|got|anything|something|needs?|still|now|right|currently|left|open|pending|outstanding|list|show|tell|give
    many|please|get|done|projects?|tasks?|todos?|actions?|steps?|things|items|next|time|work|working|tagged`,
};

const ROWS: Readonly<Record<string, Record<Cue, string>>> = {
  en: IN_ENGLISH,
  cs: {
    asking: `kdo|koho|komu|kym|co|ceho|cemu|cim|kdy|odkdy|dokdy|kde|kam|odkud|kudy|proc|jak|jak[yae]|jakou|jakeho|jakem|jakym
      kolika?|kter[yae]|kterou|kterem`,
    degree: "jak (?:casto|dlouho|moc)",
    when: "^kdy",
    why: "^proc",
    past: "jsem|jsme|byl[aoiy]?",
    list: "^(?:ktere|jake) \\w+y|^kteri|vsechn[oy]|vsichni|^vyjmenuj",
    aroundList: "seznamu?|chci",
    doings: "co jsem (?:u?delala?|psala?)|co se (?:stalo|delo)",
    followUp: "^a|to|tam",
    owning: "mam|ma|muj|moje|moji",
    overview: `co(?: vsechno| vse)? (?:mam|mame|vim|vime|jsem si (?:zapsala?|poznamenala?))(?: v poznamkach| zapsano)? (?:o|k tematu|na tema|ke?|ohledne)
      (?:ukaz(?: mi)? )?(?:vse|vsechno|(?:moje )?poznamky) (?:o|ke?)`,
    afterTopic: "",
    tasks: "ukol\\w*|agend\\w|u?delat|schuzk\\w+|me ceka|v planu",
    dates: "terminy?|^kdy|^v kolik",
    notTasks: "jsem|jsme",
    overdue: "po terminu|zpozden\\w+",
    waiting: "cekam",
    stuck: "zasekl\\w+|zaseknut\\w+",
    review: "ke kontrole",
    next: "na rade|dalsi|dal",
    idle: "ted|tomto|tenhle|projekt[yu]?|neco|kroky?|otevrene|koho|ukoly?",
  },
  de: {
    asking: "wer|wen|wem|wessen|wann|wo|wohin|woher|warum|wieso|wie|wieviel|welche[rsnm]?",
    degree: "wie (?:viele?|lange|oft|hoch|heisst|lautet)",
    when: "^wann",
    why: "^warum|^wieso|^weshalb",
    past: "war(?:en)?|hatten?|wurden?",
    list: "^welche \\w+(?:en|er|s) (?:habe|haben|sind|waren)|alle",
    aroundList: "liste|will|mochte",
    doings: "was habe? ich(?: gemacht| getan| erledigt)?|was (?:war|ist)(?: los| passiert)",
    followUp: "^und|dort|dann|es",
    owning: "mein|meinen?|ich|muss",
    overview: `was (?:habe|hab|weiss) ich(?: alles)? (?:zum thema|zu[mr]?|uber)
      (?:zeige? mir )?(?:alles|meine notizen) (?:zu[mr]?|uber)`,
    afterTopic: "notiert|aufgeschrieben",
    tasks: "aufgaben?|termine?|zu tun|erledigen|steht(?: \\w+){0,3} an",
    dates: "fallig|frist\\w*|^wann",
    notTasks: "erledigt|gemacht",
    overdue: "uberfallig\\w*",
    waiting: "warte",
    stuck: "stock(?:t|en)",
    review: "",
    next: "nachste[sr]?",
    idle: "viele|muss|soll|worauf|projekte|offene?|steht",
  },
  fr: {
    asking: "qu est ce qu[ei]?|qu|qui|quoi|quand|pourquoi|combien|quel(?:le)?s?",
    degree: "combien de",
    when: "^quand",
    why: "^pourquoi",
    past: "etait|etaient|avait",
    list: "^quel(?:le)?s",
    aroundList: "liste|veux",
    doings: "(?:qu est ce que j ai|qu ai je|j ai) fait(?: quoi)?|que s est il passe",
    followUp: "^et",
    owning: "mon|ma|mes",
    overview: "",
    afterTopic: "",
    tasks: "taches?|rendez vous|a faire|dois(?: je)? faire|au programme",
    dates: "echeances?|prevue?s?|^quand",
    notTasks: "ai(?: je)? fait",
    overdue: "en retard",
    waiting: "en attente|j attends",
    stuck: "bloquee?s?",
    review: "",
    next: "ensuite",
    idle: "qu est ce qu[ei]?|qu|dois|j ai|ai je|quel(?:le)?s?",
  },
  es: {
    asking: "quien|cuando|donde|cual(?:es)?|cuant[oa]s?",
    degree: "",
    when: "^cuando",
    why: "^por que",
    past: "fue|hice|tenia",
    list: "^cuales",
    aroundList: "lista|quiero",
    doings: "que (?:hice|he hecho|paso)",
    followUp: "^y",
    owning: "mis|tengo",
    overview: "",
    afterTopic: "",
    tasks: "tareas?|citas?|pendientes?|(?:que|debo) hacer",
    dates: "vencen?|plazos?|^cuando",
    notTasks: "hice|he hecho",
    overdue: "atrasad[oa]s?|vencid[oa]s?",
    waiting: "esperando",
    stuck: "atascad[oa]s?",
    review: "",
    next: "siguiente",
    idle: "tengo|toca",
  },
};

export const ASKED_IN = Object.keys(ROWS);

function wholeWords(lists: readonly string[]): RegExp {
  return new RegExp(
    `\\b(?:${
      lists
        .filter(Boolean)
        .join("|")
        .replaceAll(/\s*\n\s*/g, "|") || "(?!)"
    })\\b`,
    "g",
  );
}

/** Finds a cue's phrases in one language, or with none in any. It is global: use it with `search` or `replaceAll`. */
export function cue(name: Cue, language?: string): RegExp {
  return wholeWords((language === undefined ? ASKED_IN : [language]).map((code) => ROWS[code]?.[name] ?? ""));
}
