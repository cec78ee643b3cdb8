import type { DateLanguage } from "./row.ts";

const ordinals = `prvn, druh, tret, ctvrt(?!e?k), pat(?!ek), sest, sedm, osm, devat, desat, jedenact, dvanact, trinact, ctrnact,
  patnact, sestnact, sedmnact, osmnact, devatenact, dvacat, tricat`;

export const czech: DateLanguage = {
  code: "cs",
  dayFirst: true,
  uses24Hours: true,
  dottedOrdinals: true,
  untilIsBy: true,
  vocabulary: {
    weekdays: `nedele|nedeli, pondeli|pondelim|pondelek|pondelk[au], utery|uterym|uterek|uterk[au], streda|stred(u|y|ou),
      ctvrtek|ctvrtk(a|u|em), patek|patk(u|em), sobota|sobot(u|y|ou)`,
    shortWeekdays: "ne, po, ut, st, ct, pa, so",
    and: " [ai] (kazd(y|e|ou) |ve? )?",
    through: " (az|az do|do) ",
    months: `leden|ledn[au], unor|unor[au], brezen|brezn[au], duben|dubn[au], kveten|kvetn[au], cerven|cervn[au],
      cervenec|cervenc[ei], srpen|srpn[au], zari, rijen|rijn[au], listopad|listopadu, prosinec|prosinc[ei]`,
    numbers: `jeden|jedn(a|u|o|e|oho), dva|dve|dvou|dvema, tri|trech|tremi, ctyri|ctyr(ech|mi)?, peti?, sesti?, sedmi?, osmi?,
      devet|deviti, deset|deseti, jedenacti?, dvanacti?, trinacti?, ctrnacti?, patnacti?, sestnacti?, sedmnacti?, osmnacti?,
      devatenacti?, dvaceti?, triceti?, ctyriceti?, padesati?, sedesati?`,
    ordinals: ordinals.replaceAll(/(?=,|$)/g, "(eho|iho|ou|[aeiy])"),
    compound: "{tens} {ones}|{ones}a{tens}",
    ordinalSuffix: String.raw`\.`,
    counts: { 0.25: "ctvrt", 0.5: "pul", 0.75: "tri ?ctvrte" },
    fractions: { 45: "tri ?ctvrte na", 15: "ctvrt na", 30: "pul" },
    final: "posledni(ho)?",
    units: `minut(u|y|ami|ou)?|min, hodin(u|y|a|ami|ou|ku)?|hod|h, den|dn(y|i|u|e|em), tyden|tydn(y|u|e|em|i), ctrnactidenni,
      vikend(u|em)?, mesic(e|u|i|em)?, ctvrtleti|kvartal, rok(y|u|em)?|roce|lety?`,
    directions: String.raw`minul(y|e|ou|em|eho), tento|tenhle|tuto|tuhle|toto|tohle|tomto|tomhle|tohoto, nejblizsi,
      pristi(m|ho)?, prespristi(m|ho)?`,
    dayParts: "rano, dopoledne|dopo, kolem obeda, odpoledne|odpo, vecer|navecer|podvecer, noci?",
    adverbs: {
      "+1d": "denne|kazdodenne",
      "+2d": "obden|ob den",
      "+1w": "tydne",
      "+2w": "obtyden|ob tyden",
      "+1m": "mesicne",
      "+3m": "ctvrtletne",
      "+6m": "pololetne",
      "+1y": "rocne|kazdorocne",
    },
    clocks: String.raw`\d\d?[:.]\d\d ?(hodin|hod\.?|h)`,
    noon: "poledne",
    midnight: "pulnoci?",
  },
  pieces: {
    at: "(ve?|kolem|okolo|cca ve?|asi ve?) ",
    hours: String.raw` ?(hodin[uy]?|hod(\.(?=.))?|h)`,
    to: " ?[-–—] ?| (do|az) ",
    every: "kazd(y|e|a|ou|ych|eho|em)",
    afterDay: String.raw`(\b(z(i|ej)tra|pozitri|dnes(ka)?|pondeli|utery|stredu|ctvrtek|patek|sobotu|nedeli)|\d\.) `,
    ofMonth: "v mesici|mesice",
  },
  leads: {
    on: "ve?|dne",
    by: "(nejpozdeji |(s )?termin(em)?:? )?do|nejpozdeji( ve?)?|pred",
    due: "(termin|deadline|splatnost):?( ve?)?",
    starting: "pocinaje",
    from: "ode?",
    until: "(az )?do",
    of: "dne",
    through: "az|[-–]",
  },
  forms: {
    dayBeforeYesterday: "predevcirem",
    yesterday: "vcer(a|ejsk[au]|ejsek)",
    today: "dne(s|ska|sek|sku)",
    tomorrow: "z(i|ej)tr(a|ek|k[au])",
    dayAfterTomorrow: "poz(i|ej)tri",
    now: "(ted|hned)",
    weekday: String.raw`({direction} )?{weekday}
      (?!ne v|(?<={afterDay})po ){shortWeekday}{beforeDigits}
      {direction} {shortWeekday}{beforeDigits}`,
    shortWeekday: "(?<!do |pred ){shortWeekday}$",
    weekdayList: "{weekdayList}",
    period: "{direction} {unit}",
    currentPeriod: "(?=tyd|vik){unit}\nletos",
    lastYear: "v?loni",
    weekend: "(o vikendu|pres vikend|(?<=do )vikendu)",
    endOfPeriod: "(na konci|koncem|ke konci|konce) ({direction} )?{unit}",
    endOfMonth: "(na konci|koncem|ke konci|konce) {month}",
    inSpan: `^za ({count}{space})?{unit}( a {count} {unit})?
      za ({count}{space})?{unit}( a {count} {unit})?$`,
    inSpanAndAHalf: `za ({count} )?{unit} a pul
      za {count} a pul {unit}`,
    withinSpan: String.raw`(nejpozdeji )?(do|behem(?! tydne| mesice)) ({count} )?(?=dn[iu]|tydn|mesic|roka|minut){unit}`,
    bareSpan: "{count}{space}{unit}",
    ago: "pred ({count} )?(?=\\w+(em|y|i)\\b){unit}",
    weekdayInSpan: `{weekday} za ({count} )?{unit}
      za ({count} )?{unit} ve? {weekday}`,
    spanFromToday: "(ode? dneska|dnes(ka)?) za ({count} )?{unit}",
    spanFromTomorrow: "(od zitrka|zitra) za ({count} )?{unit}",
    calendarDay: `{day} ?{month}
      {day} ?{month} {year}`,
    dayRange: String.raw`{day}( {month})?{to}{day} {month}`,
    dayOfMonth: String.raw`{ordinal}(?= (pristi|tohoto)\w* mesic)`,
    bareDayOfMonth: String.raw`(?<!ve? )(?=\d|\w+ho\b){ordinal}$`,
    dayAfterWeekday: "{digits}$",
    month: "(ve?|behem) {month}( {year})?",
    bareMonth: "{month}( {year})?",
    year: "v roce {year}",
    vagueDay: String.raw`(dnes|zitra|{weekday}) (nebo|ci) (ve? )?({weekday}|zitra|pozitri)
      za (par|nekolik) {unit}
      (zacatkem|na zacatku|v polovine|v pulce) ({month}|({direction} )?{unit})
      (?<!{afterDay})po \d\d?(:\d\d|{hours})
      (za|do) {count} pracovni(ch)? dn[iuy]
      (den|dny|dni|tyden|tydny) (pred|po)(?= )`,

    time: String.raw`{at}?{clock}
      {at}{hour}$
      {at}(?=\d\d? [0-5][05]\b){hour} {minute}$
      {at}{hour}{hours}
      o (?=puln){clock}`,
    looseHour: "{at}{hour}",
    bareTime: String.raw`{hour} ?(hod(\.(?=.))?|h)
      (?<=do |pred ){hour}{hours}
      {dottedTime}`,
    pastHour: `(ve?|o|kolem) {fraction} {hour}
      (ve?|o|kolem) (?=pul){fraction} {ordinalHour}
      {at}(?=[a-z]){hour}{hours}? (?=[a-z]){minute}$`,
    timeRange: `(od |{at})?{time}{to}{clock}
      od {time}{to}{hour}{hours}
      {at}?{hour}[-–]{hour}{hours}
      mezi {time} a {clock}`,
    bareTimeRange: `(od )?{time}{to}{hour}$
      mezi {hour} a {hour}$`,
    vagueTime: "{at}{time} nebo {at}?{time}",
    dayPart: "(brzy |pozde |v )?{part}",
    dayPartAlone: "^{part}\n{part}(?= {at}\\w)",

    every: `{every} ({count} )?{unit}
      {every} {nth} {unit}
      (jednou|1x) za ({count} )?{unit}`,
    everyAdverb: "(jednou |1x )?{adverb}",
    everyWeekday: `({every}|vzdy(cky)? ve?) {weekdays}
      {every} (?=druh|2){nth} {weekdays}`,
    everyWorkday: "({every}|ve?|o) (vsedni|pracovni)(ch)? (den|dny|dnech)",
    everyWeekend: "({every} vikend|o vikendech)",
    everyDayPart: "{every} {part}",
    everyDayOfMonth: `{every} {ordinal}( a {ordinal})?$
      ({every}|vzdy) {ordinal}( a {ordinal})?( dne| den)? {ofMonth}
      {ordinal}( a {ordinal})?( dne| den)? (v )?{every} mesic[ei]?`,
    everyMonthEnd: `({every}|vzdy) posledni den {ofMonth}
      (posledni den|na konci|koncem) (v )?{every} mesic[ei]`,
    everyYear: "{every}(?= {day} ?{month}\\b)",
    everyNthWeekday: `({every}|vzdy) {nth}( a {nth})? {weekday} {ofMonth}
      {every} (?=prvn|posl){nth}( a {nth})? {weekday}
      {nth}( a {nth})? {weekday} (v )?{every} mesic[ei]`,
    nthWeekday: `{nth}( a {nth})? {weekday} ({ofMonth}|(v )?{month}( {year})?)
      (?<=mesic |mesicne ){nth}( a {nth})? {weekday}`,
    lasting: "(po dobu|(po )?(pristich|dalsich)) ({count} )?{unit}",
    notInOrg: String.raw`([2-9]x|\w+krat) ({adverb}|za {unit}|do {unit})
      {every} (sud|lich)(y|e|ou) ({unit}|{weekday})`,
  },
  prose: {
    common: `a|i|v|ve|s|se|si|z|ze|k|ke|o|u|na|do|od|po|pro|za|je|jsou|jsem|mam|co|kdy|jak|to|ten|nebo|ale|kvuli|ohledne|jit
      vzit|dat|koupit|zavolat|volat|napsat|poslat|zaplatit|udelat|uklidit|vyzvednout|objednat|odevzdat|vynest|vratit|zajit`,
    spelling: "[ěščřžůťďňýáíé]|(ovat|nout|[^aeiou]ka)$",
    distinctive: "hod",
    ambiguous: "(?!)",
    linking: String.raw`a|i|ve?|se?|si|ke?|u|na|do|od|po|pro|za|o|ze?|kvuli|ohledne|at|aby|nebo|ale|prosim|az|krome|kazd\w+
      dnes(ka)?|zitra|pozitri|rano|dopoledne|odpoledne|vecer|pristi|\w+([aeiy]t|out)(?<!procent|\blet|set)`,
    prepositions: "ve?|o|za|do|pred|od|kolem|okolo|mezi|behem|kazd\\w+|nejpozdeji|termin|dne|pres|koncem|na|po",
    describing: `z|ze|od|ode|na|o|po|pro|k|ke|za|mezi|krome|ne|ani|pan|pana|pani|panu|panem|kazd\\w+|verz[eiy]|kapitol[auy]|bod
      posledni|cel(y|ou|e)|dobr[ye]|krat|\\d+x`,
    negating: "ne|ani|krome|nikoli",
    stating: "je|jsou|byl[aoiy]?|bude|budou|konci|zacina|vyprsi|plati|prijede|prijde",
    doubtful: "na|po|od",
    subordinating: "ze(?<=, ze)|jestli|zda|proc|kter(y|a|e|ou)",
    takesTitle: "precist|docist|cist|pustit|podivat|poslechnout|stahnout|film|knihu|kniha|serial",
    idioms: `(velk|zelen|bil|cern|skared|kvetn|popelecni|velikonocni|zlat|adventni|masopustni)\\w* (patek|patku|ctvrtek|sobot|stred|nedel|pondeli|utery)\\w*
      ve stredu (mesta|obce|stolu|mistnosti|pole|zajmu)|mlada fronta dnes|mf dnes|patek trinacteho
      (kc|korun|eur|km|kroku|hodin|minut|litry|litru|tisic) (za )?(den|tyden|mesic|rok|denne|tydne|mesicne|rocne)
      (cen[auy]|sazb[auy]|poplatek|spotreb[auy]|vypis|vyuctovani|faktur[auy]|report|vykaz|najem|priznani|dane|prehled|hlaseni|mzdy|uctenky|statistiky) za \\w+
      (ulic[ei]|namesti|trid[ae]) \\d+\\. \\w+`,
    nearDays: "dneska, zitra, pozitri, vcera",
    spans: "dny, dni, tyden, tydny, tydnu, mesice",
    dayWords: "zit|ztr|dns|popozitri|zejtrejs\\w+|vikend\\w*|tyden|tydn\\w+|mesic\\w*",
    qualifiers: String.raw`\d\d?\. ?(tyden|tydn[eu])|(dalsi|nasledujici)(?= (pond|uter|stred|ctvrt|pat|sobot|nedel))`,
    joining: "a|i|nebo|ci",
    holidays: "vanoc\\w*|velikonoc\\w*|silvestr\\w*|stedry|novy rok|mikulas\\w*",
    limits: String.raw`az do|dokud|krome|mimo|vyjma|do (konce|odvolani|\d|leta|jara|zimy|podzimu|prazdnin)\w*|po dobu`,
    otherWords: "t[yý]dne",
    limiting: "a|nebo|do|po|pred|behem|od|pres|az|konce|zbytek|par|nekolik",
    evening: "vecer[ei]|kino|kina|divadl[oa]|koncert|hospod[ay]|pivo|party|vecirek|oslava",
  },
};
