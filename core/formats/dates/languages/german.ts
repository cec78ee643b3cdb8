import type { DateLanguage } from "./row.ts";

const ordinals = `erst, zweit, dritt, viert, fue?nft, sechst, sieb(en)?t, acht, neunt, zehnt, elft, zwoe?lft, dreizehnt,
  vierzehnt, fue?nfzehnt, sechzehnt, siebzehnt, achtzehnt, neunzehnt, zwanzigst, dreiss?igst`;

export const german: DateLanguage = {
  code: "de",
  dayFirst: true,
  uses24Hours: true,
  dottedOrdinals: true,
  untilIsBy: true,
  capitalisesNouns: true,
  vocabulary: {
    weekdays: "sonntag, montag, dienstag, mittwoch, donnerstag, freitag, samstag|sonnabend",
    shortWeekdays: "so, mo, di, mi, do, fr, sa",
    and: " (und|u\\.) (jeden |am )?",
    through: " bis ",
    months: `januar|jae?nner|jan, februar|feb, marz|maerz|mar|mrz, april|apr, mai, juni|jun, juli|jul, august|aug,
      september|sept?, oktober|okt, november|nov, dezember|dez`,
    numbers: `eins?, zwei|zwo, drei, vier, fue?nf, sechs, sieben, acht, neun, zehn, elf, zwoe?lf, dreizehn, vierzehn,
      fue?nfzehn, sechzehn, siebzehn, achtzehn, neunzehn, zwanzig, dreiss?ig, vierzig, fue?nfzig, sechzig`,
    ordinals: ordinals.replaceAll(/(?=,|$)/g, "e[nrms]?"),
    compound: "{ones}und{tens}",
    ordinalSuffix: String.raw`\.|te[nr]?`,
    counts: {
      0.25: "einer viertel",
      0.5: "eine[mr] halben|halbe",
      0.75: "einer dreiviertel",
      1.5: "anderthalb|eineinhalb",
      1: "eine[mnrs]?|'?ne[mr]",
    },
    fractions: { 45: "drei ?viertel", 15: "viertel", 30: "halb" },
    final: "letzte[nr]?",
    units: `minuten?|min, stunden?|std|h, tag(en|es|e)?, wochen?, (?!), wochenende, monat(en|e?s|e)?, quartals?,
      jahr(en|e?s|e)?`,
    directions: `(letzt|vergangen|vorig)e[nrms]?, diese[nrms]?, kommende[nrms]?, nae?chste[nrms]?,
      ue?bernae?chste[nrms]?`,
    dayParts: "morgen|frue?h, vormittag, mittag, nachmittag, abend, nacht",
    adverbs: {
      "+1h": "stue?ndlich",
      "+1d": "tae?glich",
      "+1w": "woe?chentlich",
      "+2w": "zweiwoe?chentlich|(14-?|vierzehn)tae?g(ig|lich)",
      "+1m": "monatlich",
      "+3m": "vierteljae?hrlich|quartalsweise",
      "+6m": "halbjae?hrlich",
      "+1y": "(all)?jae?hrlich",
    },
    clocks: String.raw`\d\d?([:.]\d\d)? ?uhr( [0-5][05](?![.\d]))?|\d\d?:\d\d ?h`,
    noon: "(?!)",
    midnight: "mitternacht",
  },
  pieces: {
    at: "(so )?(um|gegen|ab)( ca\\.?| etwa)? ",
    to: " ?[-–—] ?| bis (zum )?",
    every: "jede[nrms]?",
    ofMonth: "im monat|(des|eines) monats",
    ofEveryMonth: "(eines )?jede[ns] monats|in jedem monat",
  },
  leads: {
    on: "am",
    by: "(spae?testens |fae?llig |frist:? )?bis( spae?testens)?( zu[mr])?|spae?testens( am)?|vor( dem)?",
    due: "(fae?llig|frist:?|deadline:?)( am)?",
    starting: "ab( dem)?|beginnend( am)?",
    from: "vo[mn]",
    until: "bis( einschliess?lich)?( zum)?",
    of: "de[nmr]",
    through: "[-–]",
  },
  forms: {
    dayBeforeYesterday: "vorgestern",
    yesterday: "gestern",
    today: "heute?",
    tomorrow: "(?<!guten |am |jeden |den |der |vom )morgen",
    dayAfterTomorrow: "ue?bermorgen",
    now: "(jetzt|sofort)",
    weekday: String.raw`({direction} )?{weekday}({part})?
      ({direction} |(?!so )){shortWeekday}\.?{beforeDigits}`,
    shortWeekday: String.raw`{shortWeekday}\.?$`,
    weekdayList: "(?!\\w+s\\b){weekdayList}",
    period: "(in der |im )?{direction} {unit}",
    currentPeriod: "(die |das )?(?=woche){unit}",
    weekend: "(am|ue?bers|(?<=zum )) ?wochenende",
    endOfPeriod: `(am |zum )?ende (der |des )?({direction} )?{unit}
      (am |zum )?(?=monat|jahr|quartal){unit}ende`,
    endOfMonth: "ende {month}",
    inSpan: "in {count} ?{unit}( und {count} {unit})?",
    withinSpan: "(innerhalb( von| der nae?chsten)?|binnen) {count} {unit}",
    bareSpan: "{count}{space}{unit}",
    ago: "vor {count} {unit}",
    weekdayInSpan: `{weekday} in {count} {unit}
      in {count} {unit} am {weekday}`,
    spanFromToday: "heute in {count} {unit}",
    spanFromTomorrow: "morgen in {count} {unit}",
    calendarDay: String.raw`{day} ?{month}
      {day} ?{month}\.? {year}`,
    dottedDate: String.raw`(?<=am |zum ){digits}\.{digits}$`,
    dayRange: "{day}( {month})?{to}{day} {month}",
    dayOfMonth: String.raw`{ordinal}(?= (des )?(nae?chste|diese)[ns] monat)`,
    bareDayOfMonth: "{ordinal}( des monats)?$",
    dayAfterWeekday: "{digits}$",
    month: "im {month}( {year})?",
    bareMonth: "{month}( {year})?",
    year: "im jahre? {year}",
    atTheLatest: "(fae?llig|spae?testens)$",
    vagueDay: `(heute|morgen|{weekday}) (oder|und) (am )?(morgen|ue?bermorgen)
      (heute|morgen|{weekday}) oder (am )?{weekday}
      in (ein paar|einigen|wenigen) {unit}
      (in|innerhalb( von)?|binnen) {count} (werk|arbeits)tag(en)?
      (anfang|mitte) ({month}|(der |des )?({direction} )?{unit})
      (tage?|wochen?) (vor|nach)( dem)?(?= )`,

    time: String.raw`{at}?{clock}
      {at}(?!ein\b){hour}$
      {at}?{hour} uhr
      {at}{hour} ?h`,
    looseHour: String.raw`{at}(?!ein\b){hour}`,
    bareTime: "{dottedTime}\n{hour}h",
    pastHour: `{at}{fraction} {hour}( uhr)?
      (?=halb){fraction} {hour}( uhr)?$
      {at}?{minute} nach ({fraction} )?{hour}( uhr)?$
      {at}(?=viertel){minute} nach {hour}( uhr)?
      {at}?(?=[a-z]){hour} uhr (?!ein\\b){minute}$`,
    toHour: `{at}?{minute} vor ({fraction} )?{hour}( uhr)?$
      {at}(?=viertel){minute} vor {hour}( uhr)?`,
    timeRange: `(von |{at})?{time}{to}{clock}
      (von |{at})?{time}{to}{hour} uhr
      zwischen {time} und {clock}`,
    bareTimeRange: `(von )?{time}{to}{hour}$
      zwischen {hour} und {hour}$`,
    vagueTime: "{at}?{time} oder {at}?{clock}",
    dayPart: "(am |zu |in der |gegen )?{part}s?",
    dayPartAlone: "(am )?{part}s(?= {at}\\w)\n(?<!jeden )am {part}(?= {at}\\w)",

    every: `(alle|{every}) {count} {unit}
      {every} ({nth} )?{unit}
      (einmal|1x) (pro|im|am|die|in der) {unit}`,
    everyAdverb: "(einmal |1x )?{adverb}",
    everyWeekday: `({every}|immer( am)?) {weekdays}({part})?
      (?=\\w+(tag|woch|abend)s\\b){weekdays}
      {every} (?=zweit|2){nth} {weekdays}`,
    everyWorkday: "((immer )?(werktags|wochentags)|({every}|an|an jedem) (werk|wochen|arbeits)tag(en)?)",
    everyWeekend: "(jedes wochenende|an wochenenden)",
    everyDayPart: "{every} {part}",
    everyDayOfMonth: `{every} {ordinal}( und {ordinal})?$
      ({every}|immer am|immer zum) {ordinal}( und {ordinal})?( tag)? {ofMonth}
      (zum )?{ordinal}( und {ordinal})?( tag)? {ofEveryMonth}
      (?<=monat |monatlich )(am|zum) {ordinal}( und {ordinal})?(?! ?{weekday}| tag)`,
    everyMonthEnd: `{every} letzten( tag)? {ofMonth}
      (letzten( tag)?|ende) {ofEveryMonth}
      (jedes|immer am|immer zum) monatsende`,
    everyYear: "{every}(?= {day} ?{month}\\b)",
    everyNthWeekday: `({every}|immer am) {nth}( und {nth})? {weekday} {ofMonth}
      {every} (?=erst|letzt){nth}( und {nth})? {weekday}
      {nth}( und {nth})? {weekday} {ofEveryMonth}`,
    nthWeekday: `{nth}( und {nth})? {weekday} ({ofMonth}|im {month}( {year})?)
      (?<=monat am |monatlich am ){nth}( und {nth})? {weekday}`,
    lasting: `fue?r (die nae?chsten )?{count} {unit}
      {count} {unit} lang`,
    notInOrg: String.raw`([2-9]x|(zwei|drei|vier|[2-9]) ?-?mal) ({adverb}|(pro|im|am|die|in der) {unit})`,
  },
  prose: {
    common: `der|die|das|den|dem|des|ein|eine[nmr]?|und|oder|mit|von|vom|zu[mr]?|fue?r|auf|aus|beim?|im|ins|in|an|am|um|nach|wegen
      ist|sind|nicht|ich|wir|habe?|muss|was|wann|wie|mein\\w*|noch|bitte|termin|\\w*(kaufen|rufen|holen|zahlen|machen|bringen|geben)
      \\w*(schicken|schreiben|stellen|lesen|gehen|putzen|treffen|fragen|buchen)`,
    spelling: "[äöüß]|sch(?!oo|ed)|tz|zt|ung(en)?$|ieren$",
    distinctive: "uhr|mrz|okt|dez",
    ambiguous: "(?!)",
    linking: `und|oder|um|am|an|im|in|ins|mit|beim?|zu[mr]?|wegen|fue?r|auf|nach|bis|ab|vo[nm]|de[nmr]|die|das|eine[nmr]?|bitte|noch
      heute|morgen|ue?bermorgen|frue?h|(morgen|vormittag|mittag|nachmittag|abend|nacht)s|jede[ns]?|nae?chste[n]?|auss?er
      (?!erhoe?h|senk|reduz|verring|kue?rz|verlae?ng|minuten|stunden|tagen|wochen|monaten|jahren|seiten|personen)\\w{2,}(en|[el]rn|eln)(?= ?($|[,.!#+]))`,
    prepositions:
      "am|um|gegen|in|im|bis|vor|ab|von|zwischen|jede[nrms]?|alle|immer|innerhalb|binnen|spae?testens|fae?llig|fue?r",
    describing: `der|die|das|den|dem|des|ein|eine[nmrs]?|vo[nm]|seit|fue?r|auf|nach|ue?ber|wegen|zum|als|pro|nicht|auss?er|guten|herrn?
      frau|familie|version|kapitel|abschnitt|punkt|jede[nrms]?|ganzen?|statt|zwischen|\\d+x|\\w+mal(?<!nochmal|einmal)`,
    negating: "nicht|auss?er|statt",
    stating: "ist|sind|war|waren|endet|beginnt|kommt|lae?uft|findet|hat",
    doubtful: "fue?r|nach",
    subordinating: "dass|ob|warum|wieso",
    takesTitle: "lesen|schauen|anschauen|ansehen|gucken|hoe?ren|streamen|film|buch|roman|serie",
    idioms: `(schwarze|weiss?e|blaue)[nr]? \\w+tag|(welt|bild|wort) (am|zum) sonntag|freitag,? der (13\\.|dreizehnte)|tae?glich grue?ss?t
      (euro|eur|€|km|schritte|stunden|minuten|liter) (tae?glich|woe?chentlich|monatlich|jae?hrlich)|strass?e des \\d+\\. \\w+
      heute[ -](journal|show)`,
    nearDays: "heute, morgen, ubermorgen, gestern",
    spans: "tage, woche, wochen, monate",
    dayWords:
      "(?!geburtstag|mittag|vormittag|nachmittag)\\w{2,}tag|\\w+bermorgen|mrg|morg|kw\\d*|wochenende|woche|monat",
    qualifiers: String.raw`kw ?\d\d?|\d\d?\. ?kw|nach dem nae?chsten|(darauf)?folgende[nr]?|dar?auf|danach`,
    joining: "und|u|oder|o|bzw",
    holidays:
      "weihnacht\\w*|heiligabend|oster(n|\\w+tag)|pfingst\\w+|silvester|neujahr|karfreitag|himmelfahrt|rosenmontag|nikolaus",
    limits: "bis|auss?er|solange|ausgenommen",
    limiting: "und|oder|fue?r|vor|ab|wae?hrend|ue?ber|im|in|nach|rest|ende|paar|einige",
    evening: "abendessen|kino|theater|konzert|party|feier|kneipe|bier|stammtisch|essen",
  },
};
