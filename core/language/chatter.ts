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
     um+|uh+|erm|ugh+|argh+|jeez|gah|huh|wow|oops|phew|yeah|yep|hey|ooh+|aha|omg|lol|ha(?:ha)+|alright|anyways?|and|also
     (?:well|right|now|look|like|yes|ha|man|god|plus|note|tip|reminder|important|update|random|psa|nb|ps)(?=[,:]|$)
     by the way|for the record|for (?:future )?reference|for what it'?s worth|fwiw|til(?: that)?|today i learn(?:ed|t)(?: that)?
     (?:(?:a |quick |mental |just a |another )?(?:note|reminder|memo) (?:to|for) (?:my ?self|self|(?:future|later)(?: me)?|me|next time))(?: that)?
     (?:quick|side|mental|random) (?:note|one|thought|thing|fact|tip)|fun fact|pro ?tip|for (?:future me|next time)(?=[,:]|$)
     (?:just )?(?:so|before) (?:that )?i (?:don'?t forget|forget|remember|know)(?: again| it| this)?(?: that)?
     (?:in case i|if i ever) forget(?: again)?|while i (?:remember|think of it)|(?:good|useful|handy) to know(?: that)?
     (?:(?:as )?it )?turn(?:s|ed) out(?: that)?|(?:the )?thing is(?: that)?(?=,| the| you| i )|long story short|you know(?=,)|i mean(?=,)
     (?:i(?:'ve| have)? )?(?:(?:only |just |finally |also )+)?(?:found out|figured out|worked out|learn(?:ed|t)|reali[sz]ed|noticed|discovered|remembered)(?: today| yesterday| the hard way)?(?: that|(?=[,:]|$)|(?= (?:the|my|our|you|i) (?:\\S+ ){1,4}(?:is|are|has|can|needs?|takes|only)\\b))
     (?:i )?(?:keep|always) (?:forgetting|forget)(?: this| it)?(?: that| but|(?=[,:]|$))
     (?:must |need to |gotta )?remember(?: that|(?=[,:]))|(?:do not|don'?t) forget(?: that|(?=[,:]))
     (?:just )?(?:writing|noting|jotting|putting) (?:this|it) (?:down|here)(?: that| but)?(?=[,:]|$)
     (?:(?:totally|completely) )?(?:unrelated(?:ly)?|separately)(?: but|(?=[,:]|$))|on (?:another|a different|an unrelated) note
     (?:random|boring|weird|dumb|silly|small thing|not urgent|no idea why|don'?t laugh) but|ye+s{2,}|(?:nice|cool|neat)(?=,| so | the )|while (?:i'?m|we'?re) at it|finally(?=,| the)|remember(?= the \\S+ (?:\\S+ ){0,2}(?:is|are|has|only|needs|takes)\\b)
     for the (?:\\w+(?<!four|fif|six|seven|eigh|nin|ten|\\b\\d)th|last) time(?=,| its| it's| the)|once and for all|after (?:much|lots of|some) (?:trial and error|googling|digging|searching|faff(?:ing)?)
     for (?:the love of god|god'?s sake|goodness sake)|(?:future me|dear future me|lesson learn(?:ed|t)|heads up|life ?hack)(?=[,:]|$)
     (?:i |just |finally )*(?:double[- ])?(?:measured|checked|counted|tested|timed|weighed|asked|looked it up|googled it)(?: it)?(?: again| today| properly| at last)? and(?= the| my| our| turns)
     (?:one more|another|other|two|a few|(?:a )?couple(?: of)?) (?:quick )?things?(?: from (?:today|\\w+day))?(?=[,:]|$)|actually|basically|honestly|obviously|seriously`,
    `who knew|go figure|good to know(?: i guess)?|thank (?:god|goodness)|oops|yikes|for some reason|believe it or not|so i (?:don'?t forget|remember)(?: again)?|before i forget|for the record|for (?:future )?reference|just so i know|(?:as )?it turns out|turns out|fwiw|tbh|ugh+|yay|phew|sigh|wow|duh|ffs|omg|by the way|of course|actually|basically|honestly|obviously`,
    "actually|basically|honestly|literally|obviously|um+|uh+|erm",
  ),
  cs: chatter(
    `jo+|no+|hele|aha|ach jo|jej|ehm|takze|a(?: jeste| taky)?|tak(?! (?:jak|moc|dlouho|aby)\\b)|teda|mimochodem|jinak(?=[,:])
     (?:jen )?(?:pro (?:jistotu|priste|info|poradek|zajimavost)|poznamka(?: pro (?:me|sebe|priste))?)(?=[,:]|$)
     (?:jen )?(?:abych|at|nez) (?:to |na to )?(?:zase |zas )?(?:ne)?zapomn(?:ela?|u)|(?:jen )?(?:abych|at) (?:to )?(?:vedela?|vim)
     (?:(?:prave|dneska|dnes|konecne|vcera) jsem (?:se )?(?:zjistila?|dozvedela?)|(?:zjistila?|dozvedela?) jsem(?: se)?|ukazalo se),? ze`,
    "kdo by to (?:byl )?rekl|dobre vedet|mimochodem|no jo|ach jo|uf+",
    "proste|vlastne|teda|jakoze|ehm",
  ),
  de: chatter(
    "ach(?: ja| so)?|also|na ?ja|ubrigens|und|ah+m|nur zur info|notiz an mich(?: selbst)?|(?:nur )?damit ich'?s? (?:es )?nicht vergesse",
    "gut zu wissen|wer hatte das gedacht|ubrigens",
    "ubrigens|tatsachlich|ah+m",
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

/** A clause with one of these limits, explains or takes back another, so it is never an aside. */
export const QUALIFIER = anyWord(
  `${DOUBTS}|if|unless|except|only(?! took)|otherwise|until|instead|kidding|scratch that|not true|not really|(?:that's|is|i was) wrong|myth|false|nope|unconfirmed|allergic|pokud|jestli|krome|jinak|pouze|wenn|ausser|sonst`,
);

/** Where a sentence turns to another subject. */
export const NEW_SUBJECT =
  /^(?:(?:oh|ah),? (?:and|also)|(?:and )?(?:totally |completely )?(?:unrelated|separately)|and also|also,|(?:also )?while (?:i'?m at it|i remember)|also (?=the|my|our)|on (?:another|a different|an unrelated) note|(?:and )?(?:btw|by the way)|(?:and )?(?:one more|another) thing|jo a |a jeste |a mimochodem|mimochodem|und ubrigens|ausserdem)/;

/** A sentence that opens like this leans on the one before. */
export const LEANS =
  /^(?:(?:\S+ ){0,3}(?:it|its|it's|they|them|their|they're|he|she|his|her|him|ones?)\b|(?:this|that|that's|these|those|there(?! is| are)|then|but|or|because|since|which|otherwise|else|unless|except|only|not|no|never|after|before|same|both|any|more|less|instead|still|even|so|works|takes|costs|needs|makes|helps|saves|opens?|closes|closed|keeps|gives|lasts|means|to|ten|ta|ale|pak|potom|jinak|protoze|tam|on|ona|es|er|sie|das ist|dann|aber|sonst)\b)/;
