// Czech without diacritics, as words are folded before they are stemmed.
import type { Language } from "./row.ts";

const STOP_WORDS = `a aby ale ani ano asi az bez bude budou by bych byl byla byli bylo byly byt ci co do ho i
  jak jaka jake jako jaky je jeho jej jeji jejich jen jeste ji jiz jsem jsi jsme jsou jste k kam kde kdo kdy kdyz ke kolik
  ktera ktere kteri kterou ktery ma mam mame maji me mezi mi mit mne moje mu muj muze na nad nam nebo nejsou neni nez o od
  po pod podle pokud pri pro proc proto protoze pred pres s se si sve svuj ta tak take tam tato te tedy ten tento tim to
  toho toto tu ty u uz v ve vsak z za ze
  jo ne no jenom taky musi musim lze pak potom vzdy vzdycky nikdy prej pry tady dnes treba proste takze moc vic vice
  jinak staci hele zase fakt vlastne mimochodem kazdy kazde kazdou`.split(/\s+/);

// Case endings, possessives and the commonest verb endings. The shortest stem wins, as the match starts earliest.
const ENDING =
  /(?<=^.{3,})(?:atech|etem|atum|ovych|ovymi|ujeme|ujete|ovala|ovali|ovalo|ovaly|ovani|ovat|oval|ujes|ujou|uje|uji|uju|ech|ich|eho|emi|emu|eti|iho|imi|imu|ach|ata|aty|ych|ama|ami|ove|ovi|ova|ovy|ymi|ala|ali|alo|aly|ila|ili|ilo|ily|em|im|um|at|it|al|il|am|ym|ou|[aeiouy])$/;

/** A light stemmer. It also undoes the changes that endings cause: `hrnek, hrnku`, `Praha, Praze`, `kocka, kocce`. */
function czechStem(word: string): string {
  return word
    .replace(ENDING, "")
    .replace(/(?<=..[^aeiouy])e(?=[kcnl]$)/, "")
    .replace(/(?<=..)c$/, "k")
    .replace(/(?<=...)z$/, "h");
}

export const czech: Language = {
  code: "cs",
  stem: czechStem,
  stopWords: STOP_WORDS,
  common: true,
  leads: `jo+|no+|hele|aha|ach jo|jej|ehm|takze|a(?: jeste| taky)?|tak(?! (?:jak|moc|dlouho|aby)\\b)|teda|mimochodem|jinak(?=[,:])
    (?:jen )?(?:pro (?:jistotu|priste|info|poradek|zajimavost)|poznamka(?: pro (?:me|sebe|priste))?)(?=[,:]|$)
    (?:jen )?(?:abych|at|nez) (?:to |na to )?(?:zase |zas )?(?:ne)?zapomn(?:ela?|u)|(?:jen )?(?:abych|at) (?:to )?(?:vedela?|vim)
    (?:(?:prave|dneska|dnes|konecne|vcera) jsem (?:se )?(?:zjistila?|dozvedela?)|(?:zjistila?|dozvedela?) jsem(?: se)?|ukazalo se|doslo mi)(?:,? ze|$)`,
  tails: "kdo by to (?:byl )?rekl|dobre vedet|mimochodem|no jo|ach jo|uf+",
  fillers: "proste|vlastne|teda|jakoze|ehm",
  joiners: "a|tak|takze",
  afterLead: "ze",
  negations: "ne|neni|nejsou|nelze|nesmi|nikdy|nic|zadn\\w+|bez|ani",
  negatedWord: "ne(?!bo$|z$|ni$|jsou$|lze$|smi$|j(?!de|sem|ez)|del[ei]$|kd|kt|co$|kol|kam|mec|moc)\\p{L}{2}",
  doubts: "asi|mozna|snad|pry|myslim|nejspis",
  attribution: "rika(?:l[aoi]?)?|podle",
  qualifiers: "pokud|jestli|krome|jinak|pouze",
  newSubject: "mimochodem",
  leans: "to|ten|ale|pak|jinak|protoze",
  pronouns: "(?:to|ten|ta|tento|tato|toto)\\b",
  conjunctions: "proto[zž]e",
  subordinators: "kdyz|pokud",
  one: "jed(?:en|na|no|nou)",
  numbers: {
    0: "nula",
    2: "dva dve dvakrat",
    3: "tri trikrat",
    4: "ctyri",
    6: "sest",
    7: "sedm",
    8: "osm",
    9: "devet",
    10: "deset",
    12: "dvanact",
    15: "patnact",
    20: "dvacet",
    30: "tricet",
    1000: "tisic",
    1000000: "milion",
  },
  opposites: "pred po|vic min",
  titles: "napr|tzv|tj|tzn|resp|popr|mj|cca|ing|mgr|bc|mudr|judr|phdr|rndr|sv|ul|nam|tel|odst|str",
  shortForms: "atd|apod|aj|hod|tis|mil|kc|stol",
  beforeOrdinal: "ve?|od|ke?|ze?|dne|po|na",
  afterOrdinal: "led|unor|brez|dub|kvet|cerv|srp|zari|rij|listop|prosin|stolet",
  vague: "neco|tamto|tamta|tohle|vec|nevim",
  changes:
    "ted|nyni|nove|nov[yae]|uz|odted|misto|zmen\\w+|presun\\w+|prestehov\\w+|zdraz\\w+|zlevn\\w+|zvys\\w+|sniz\\w+|vymen\\w+|prelozen\\w*",
  stresses: "ted|uz|nov[yae]|misto",
  additions: "taky|take|dalsi|druh[yae]|nahradni",
  states: "je|jsou|stoji|ma|maji",
  belonging: "pro|od|u|ve?|na|ke?|do",
  secondPerson: "jsi|jste|tvuj|tvoje|vas|vase",
  firstPerson: "jsem|jsme|muj|moje",
  toDo: "ukol:",
};
