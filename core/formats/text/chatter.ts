// The words that a note can lose without saying anything else, and those that it never can. Patterns match folded text.

interface Chatter {
  /** Openers, which go wherever a clause starts. */
  readonly lead: RegExp;
  /** Closers. */
  readonly tail: RegExp;
  /** Single words, anywhere. */
  readonly filler: RegExp;
}

function chatter(leads: string, tails: string, fillers: string): Chatter {
  const either = (patterns: string): string => patterns.trim().replaceAll(/\s*\n\s*/g, "|");
  return {
    lead: new RegExp(`^(?:${either(leads)}|btw|fyi|ok(?:ay)?|hm+|ah+|oh+)(?:[,:!]? |[,:!]?$)`),
    tail: new RegExp(`(?:^| )(?:${either(tails)}|lol|lmao|ha(?:ha)+h?|hehe|btw|fyi|[:;]-?[)d]|xd)[.!]*$`),
    filler: new RegExp(`^(?:${fillers}|btw|lol)$`),
  };
}

const CHATTER: Readonly<Record<string, Chatter>> = {
  en: chatter(
    `(?:so+|ok so|right so|well so)(?! (?:far|much|many|long|that|few|little)\\b)
     um+|uh+|erm|ugh+|argh+|huh|wow|oops|phew|yeah|yep|hey|ooh+|aha|omg|lol|ha(?:ha)+|alright|anyways?|and|also
     (?:well|right|now|look|yes|note|tip|reminder|important|random|unrelated|lesson(?: learned)?|psa|nb|ps)(?=[,:]|$)
     unrelated but|(?:writing|noting) (?:this|it) down(?=[,:]|$| so)|by the way|for the record|for (?:future )?reference|fwiw|til(?: that)?|fun fact|pro ?tip|good to know(?: that)?
     (?:(?:quick|side|mental) )?(?:note|reminder) (?:to|for) (?:(?:my ?)?self|future me)(?: that)?|(?:quick|side|mental) note
     (?:just )?(?:so|before|in case) i (?:don'?t )?(?:forget|remember)(?: again)?(?: that)?|(?:it )?turns out(?: that)?
     (?:today )?(?:i(?:'ve)? )?(?:just |finally )?(?:found out|figured out|learn(?:ed|t)|reali[sz]ed|noticed|discovered)(?: today)?(?: that|(?=[,:]|$| (?:the|my|you) \\S+ (?:\\S+ ){0,2}(?:is|are|has|can)\\b))
     (?:remember|don'?t forget|keep forgetting)(?: that|(?=[,:]))|actually|basically|honestly`,
    "who knew|go figure|good to know|for the record|for (?:future )?reference|so i don'?t forget|fwiw|tbh|ugh+|yay|phew|wow|oops|omg|by the way|of course",
    "actually|basically|honestly|literally|um+|uh+|erm",
  ),
  cs: chatter(
    `jo+|no+|hele|aha|ach jo|jej|ehm|takze|a(?: jeste| taky)?|tak(?! (?:jak|moc|dlouho|aby)\\b)|teda|mimochodem|jinak(?=[,:])
     (?:jen )?(?:pro (?:jistotu|priste|info|poradek|zajimavost)|poznamka(?: pro (?:me|sebe|priste))?)(?=[,:]|$)
     (?:jen )?(?:abych|at|nez) (?:to |na to )?(?:zase |zas )?(?:ne)?zapomn(?:ela?|u)|(?:jen )?(?:abych|at) (?:to )?(?:vedela?|vim)
     (?:(?:prave|dneska|dnes|konecne|vcera) jsem (?:se )?(?:zjistila?|dozvedela?)|(?:zjistila?|dozvedela?) jsem(?: se)?|ukazalo se|doslo mi)(?:,? ze|$)`,
    "kdo by to (?:byl )?rekl|dobre vedet|mimochodem|no jo|ach jo|uf+",
    "proste|vlastne|teda|jakoze|ehm",
  ),
  de: chatter(
    // With no pause after it, such a word holds the place before the verb, and the sentence would break without it.
    "ach(?: ja| so)?|(?:also|ubrigens)(?=[,:]|$)|na ?ja|und|ah+m|nur zur info|notiz an mich(?: selbst)?|(?:nur )?damit ich'?s? (?:es )?nicht vergesse",
    "gut zu wissen|wer hatte das gedacht|ubrigens",
    "ah+m",
  ),
  es: chatter(
    "bueno(?=,)|pues|oye|por cierto|a ver(?=,)|y|resulta que|nota mental",
    "ja(?:ja)+|por cierto",
    "basicamente",
  ),
  fr: chatter("bon(?=,)|alors|ben|bref|au fait|euh|et|pour info", "mdr|au fait|bon a savoir", "euh|franchement"),
};

/** Only what is filler in any language. */
const UNIVERSAL = chatter("lol", "lol", "lol");

export function chatterOf(language: string | null): Chatter {
  return CHATTER[language ?? "en"] ?? UNIVERSAL;
}

const NEGATIONS =
  "not|no|never|none|nothing|nobody|nowhere|neither|nor|without|cannot|avoid|\\w+n't|(?:do|does|did|is|are|was|ca|wo|should)nt|ne|neni|nikdy|nic|zadn\\w+|bez|ani|nicht|kein\\w*|nie|ohne|nunca|sin|pas|jamais|sans|nu|fara|не|нет|без";
const DOUBTS =
  "maybe|perhaps|probably|possibly|apparently|supposedly|allegedly|reportedly|likely|might|may|seems?|seemed|i think|i guess|i believe|i suspect|i reckon|iirc|afaik|(?:not|pretty|fairly) sure|unsure|or something|asi|mozna|snad|pry|myslim|nejspis|vielleicht|wohl|angeblich|vermutlich|wahrscheinlich|quizas?|creo|peut-etre";

function anyWord(patterns: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${patterns})(?![\\p{L}\\p{N}])`, "gu");
}

export const NEGATION = anyWord(NEGATIONS);
export const DOUBT = anyWord(DOUBTS);

/** Who said it is part of what was said. */
export const ATTRIBUTION = anyWord(
  "says?|said|according to|thinks|reckons|recommend(?:s|ed)|claims|rika(?:l[aoi]?)?|podle|sagte?|meint|laut|dice|dijo|segun|dit|selon",
);

/** A clause with one of these limits, explains or takes back another, so it is never an aside. */
export const QUALIFIER = anyWord(
  `${DOUBTS}|if|unless|except|only(?! took)|otherwise|until|instead|kidding|scratch that|not true|myth|false|pokud|jestli|krome|jinak|pouze|wenn|ausser|sonst`,
);

/** A sentence that opens like this says that it is about something else. */
export const NEW_SUBJECT = /^(?:oh,? and|also|unrelated|btw|by the way|mimochodem|ubrigens)\b/;

/** A sentence that opens like this leans on the one before. */
export const LEANS =
  /^(?:(?:\S+ ){0,3}(?:it|its|it's|they|them|their|they're|he|she|his|her|him|ones?)\b|(?:this|that|that's|these|those|then|but|or|because|which|otherwise|unless|except|only|not|same|both|instead|so|to|ten|ale|pak|jinak|protoze|es|er|sie|dann|aber|sonst)\b)/;
