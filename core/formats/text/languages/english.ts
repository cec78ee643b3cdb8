import { stemmer } from "@orama/stemmers/english";
import { stopwords } from "@orama/stopwords/english";
import type { Language } from "./row.ts";

export const english: Language = {
  code: "en",
  stem: stemmer,
  stopWords: [...stopwords, "a", "also", "just", "every", "per"],
  common: true,
  uninflected: true,
  leads: `(?:so+|ok so|right so|well so)(?! (?:far|much|many|long|that|few|little)\\b)
    um+|uh+|erm|ugh+|argh+|huh|wow|oops|phew|yeah|yep|hey|aha|omg|lol|ha(?:ha)+|alright|anyways?|and|also
    (?:well|right|now|look|yes|note|tip|reminder|important|random|unrelated|lesson(?: learned)?|psa|nb|ps)(?=[,:]|$)
    unrelated but|(?:writing|noting) (?:this|it) down(?=[,:]|$| so)|by the way|for the record|for (?:future )?reference
    fwiw|til(?: that)?|fun fact|pro ?tip|good to know(?: that)?
    (?:(?:quick|side|mental) )?(?:note|reminder) (?:to|for) (?:(?:my ?)?self|future me)(?: that)?|(?:quick|side|mental) note
    (?:just )?(?:so|before|in case) i (?:don'?t )?(?:forget|remember)(?: again)?(?: that)?|(?:it )?turns out(?: that)?
    (?:today )?(?:i(?:'ve)? )?(?:just |finally )?(?:found out|figured out|learn(?:ed|t)|reali[sz]ed|noticed|discovered)(?: today)?(?: that(?! (?:the \\S+ way|(?:from|by|today|yesterday|last)\\b))|(?=[,:]|$| (?:the|my|you) \\S+ (?:\\S+ ){0,2}(?:is|are|has|can)\\b))
    (?:remember|don'?t forget|keep forgetting)(?: that|(?=[,:]))|actually|basically|honestly`,
  tails: `who knew|go figure|good to know|for the record|for (?:future )?reference|so i don'?t forget|fwiw|tbh|ugh+|yay
    phew|wow|oops|omg|by the way|of course`,
  fillers: "actually|basically|honestly|literally|um+|uh+|erm",
  exclamations: "cool|nice|neat|great|good|brilliant|damn|dear|no|yes|right|well|look|man|god",
  subjectStarts: "the|an?|my|our|i|we|you|he|she|it|they|there|so",
  dispensable: `the|an?|my|our|i|we|you|it|that|this|there|is|are|was|were|be|been|do|does|did|has|have|had|for|of|and|so|also|just
    very|\\w+'(?:s|m|re|ve)|s|m|re|ve|t`,
  joiners: "and|so|also",
  negations: `not|no|never|none|nothing|nobody|nowhere|neither|nor|without|cannot|avoid|\\w+n't
    (?:do|does|did|is|are|was|ca|wo|should)nt`,
  contrasts: "not (?:the|an?|my|in|on|at)",
  doubts: `maybe|perhaps|probably|possibly|apparently|supposedly|allegedly|reportedly|likely|might|may|seems?|seemed
    i think|i guess|i believe|i suspect|i reckon|iirc|afaik|(?:not|pretty|fairly) sure|unsure|or something
    doubts?|doubtful|dubious|s[ck]eptical|(?:un|not )convinced|unproven|unverified|grain of salt
    (?:don'?t|do not) (?:believe|buy (?:it|that|this))`,
  objections: "but|though|although|however|then again|that said|mind you",
  ideaLabels: `today i learn(?:ed|t)|lessons? learn(?:ed|t)(?=[,:]|$)|til(?= that)
    (?:til|idea|insight|lesson|takeaway|learning|reali[sz]ation|rule of thumb)(?=:)`,
  attribution: "says?|said|according to|thinks|reckons|recommend(?:s|ed)|claims",
  qualifiers: "if|unless|except|only(?! took)|otherwise|until|instead|kidding|scratch that|not true|myth|false",
  newSubject: "oh,? and|also|unrelated|btw|by the way",
  leans: `(?:\\S+ ){0,3}(?:it|its|it's|they|them|their|they're|he|she|his|her|him|ones?)
    (?:\\S+ )?(?:this|that)|that's|these|those|then|but|or|because|which|otherwise|unless|except|only|not|same|both|instead|so`,
  pronouns: `(?:(?:so|and|but|because|apparently|turns out) )*(?:its?(?! (?:turns out|seems|is \\w+ (?:to|that))\\b)|this|thats?|they|theyre|their|these|those|he|his|she|her|which|otherwise|except|same)\\b`,
  conjunctions: "because|so|which|since|but|otherwise",
  subordinators: "if|when|once|whenever|while|although|though|after|before|since|unlike|in|on|for|with|as|to",
  closers: `it|them|you|me|us|him|up|down|out|off|over|more|most|all|both|too|is|are|do|does|not|here|there|again|once
    same|own|\\w+sel(?:f|ves)`,
  articles: "the|an?|my|our",
  one: "one|once|an?",
  numbers: {
    0: "zero",
    2: "two twice",
    3: "three",
    4: "four",
    5: "five",
    6: "six",
    7: "seven",
    8: "eight",
    9: "nine",
    10: "ten",
    11: "eleven",
    12: "twelve dozen",
    13: "thirteen",
    14: "fourteen",
    15: "fifteen",
    16: "sixteen",
    17: "seventeen",
    18: "eighteen",
    19: "nineteen",
    20: "twenty",
    30: "thirty",
    40: "forty",
    50: "fifty",
    60: "sixty",
    70: "seventy",
    80: "eighty",
    90: "ninety",
    100: "hundred",
    1000: "thousand",
    1000000: "million",
  },
  opposites: `before after|more less|above below|over under|max min|most least|left right|first last|open closed|hot cold
    up down|on off|to from|always sometimes`,
  titles: "mr|mrs|ms|dr|prof|st|mt|vs|cf|e\\.?g|i\\.?e|approx|ca|incl|excl|esp|fig|vol|dept|viz",
  shortForms: `etc|al|mins?|sec|hrs?|oz|lbs?|ft|tb?sp|[ap]\\.m|jr|inc|ltd|co|corp|pp
    jan|feb|apr|jun|jul|aug|sept?|oct|nov|dec|tue|thur?|fri`,
  vague: `things?|thingy|stuff|something|whatever|whatsit|one|other|earlier|later|yesterday|today|said|mentioned|talked
    discussed|remember|forgot|forget|nevermind|never|mind|wait|idk|dunno|yes|yeah|nope|um|hmm?|test|testing|blah|etc|way
    know|like|usual|needs?|gets?|use|new|instead`,
  changes: `now|nowadays|these days|no longer|any ?more|instead|from (?:now on|today|next \\w+)|as of|again|new|correction|actually
    changed?|changes|updated?|moved|switched|swapped|replaced|renamed|reset|rescheduled|postponed|pushed (?:back|to)|brought forward
    (?:went|gone|is|are|goes|going) (?:up|down)|raised|lowered|increased|reduced|dropped|cut to|upgraded|downgraded|extended|took over|taken over`,
  stresses: "now|again|new|actually",
  additions: "also|too|as well|another|second|extra|spare|backup|additional",
  states: "is|are|costs?|has|have|takes?|opens?|closes?|starts?|leaves?|lives?|needs?|expires?",
  belonging: "for|of|at|in|on|to",
  pastVerbs: `\\w{2,}[^e\\W]ed(?<!embed|shred)|was|were|had|did|ate|became|began|bought|broke|brought|built|came|caught|chose|drove|fell
    flew|forgot|found|gave|got|grew|heard|held|kept|knew|left|lent|lost|made|met|paid|ran|rang|rode|said|sat|saw|sent|sold|spent
    spoke|stole|taught|threw|told|took|went|won|wore|wrote`,
  obligations: "needs? to|needs \\w+ing|ha(?:ve|s) to|got ?t[ao]|must|should|ought to|due|remind|(?:asked|told) me to",
  future: "will|won't|going to|soon|starting|effective|as of|from (?:next|the start)",
  firstPerson: "i|i'(?:m|ve|d|ll)|my|me|we|we'(?:re|ve)|our",
  secondPerson: "you|you'(?:re|ve|d|ll)|yours?",
  toDo: `to-?do\\b|remind me to\\b
    (?:remember|don'?t forget|(?:i )?need) to (?:buy|call|ring|e-?mail|book|pay|order|renew|cancel|return|send|ask)\\b(?![^]*\\b(?:always|never|every|each|when(?:ever)?|if|next time)\\b)`,
};
