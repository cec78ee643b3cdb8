import type { DateLanguage } from "./row.ts";

export const french: DateLanguage = {
  code: "fr",
  dayFirst: true,
  uses24Hours: true,
  vocabulary: {
    weekdays: "dimanche, lundi, mardi, mercredi, jeudi, vendredi, samedi",
    shortWeekdays: "dim, lun, mar, mer, jeu, ven, sam",
    and: " et (les? |chaque |tous les )?|, les? ",
    through: " (au|a) ",
    months: `janvier|janv?, fevrier|fevr?, mars, avril|avr, mai, juin, juillet|juil, aout, septembre|sept, octobre|oct,
      novembre|nov, decembre|dec`,
    numbers: `une?, deux, trois, quatre, cinq, six, sept, huit, neuf, dix(?![ -](sept|huit|neuf)), onze, douze, treize, quatorze,
      quinze, seize, dix[ -]sept, dix[ -]huit, dix[ -]neuf, vingt, trente, quarante, cinquante, soixante`,
    ordinals: "premiere?, deuxieme|second, troisieme, quatrieme",
    compound: "{tens}[ -](et[ -])?{ones}",
    ordinalSuffix: "er|eme|e",
    cardinalDays: true,
    article: "une?",
    counts: { 0.25: "un quart d'", 0.5: "une demi-?", 0.75: "trois quarts d'" },
    fractions: { 45: "trois quarts?", 15: "(le )?quart", 30: "demie?" },
    final: "derniere?",
    units:
      "minutes?|min|mn, heures?|h, jours?|journee, semaines?|sem, quinzaine, week[ -]?ends?|we, mois, trimestres?, ans?|annees?",
    directions: "derniere?|passee?, cette|cet|ce, qui vient, prochaine?|proch|pro, (?!)",
    dayParts: "matin(ee)?|mat, fin de matinee, midi, apres[ -]midi|aprem, soir(ee)?, nuit",
    adverbs: {
      "+1d": "quotidiennement",
      "+1w": "hebdomadairement",
      "+1m": "mensuellement",
      "+3m": "trimestriellement",
      "+1y": "annuellement",
    },
    clocks: String.raw`(?<=\b(a|vers|avant|de|des|et|entre|environ) |[-–—] ?)(?![1-6] ?h ?\d* (d[eu] |d')(?!mat|soir|l'apres))\d\d? ?h( ?\d\d(?!/))?|(0\d|[7-9]|[12]\d) ?h ?\d\d(?! de | d')`,
    noon: "(?<=\\b(a|vers|avant|de|et) |demain |di |che |hui )midi",
    midnight: "minuit",
  },
  pieces: {
    at: "(a partir de|aux alentours de|autour de|a environ|a|(plutot )?vers|des) ",
    hours: " ?(heures?|h)",
    to: " ?[-–—] ?| (a|au|jusqu'a) ",
    every: "chaque|tous les|toutes les",
    the: "(le |la |l')",
    ofMonth: "du mois",
  },
  leads: {
    on: "le",
    by: "(avant|d'ici( a)?|au plus tard)( le)?",
    due: "(echeance|date limite|deadline)( ?:)?( le)?",
    starting: "a (partir|compter) d[eu]|des( le)?",
    from: "d[eu]",
    until: "jusqu'(au|a|en)|jusque",
    of: "d[eu]",
    through: "au|[-–]",
  },
  forms: {
    dayBeforeYesterday: "avant[ -]hier",
    yesterday: "hier",
    today: "(aujourd['’ ]?hui|auj|ajd)",
    tomorrow: String.raw`(demain|2main|dmn|dem(?= (a )?\d\d?h))`,
    dayAfterTomorrow: "apres[ -]?demain",
    now: "maintenant",
    onceOrWeekly: String.raw`(?<=(?<!avant |ici |tard |pour |des |semaine |mois |et )\ble ){weekday}(?!,? (\d\d?(?! ?h|[:\d])|1er|de la semaine|prochain|dernier|\w+ {month}))`,
    weekday: `(?!(?<=(appeler|voir|avec|chez|et) )sam){shortWeekday}\\.?{beforeDigits}
      {weekday}( (?!ce){direction})?
      (?=ce ){direction} {weekday}(-ci)?
      (?=prochain){direction} {weekday}`,
    shortWeekday: String.raw`^{shortWeekday}\.?$`,
    weekdayList: "{weekdayList}",
    period: `{the}?{unit} (?!ce){direction}
      (?=ce){direction} {unit}(-ci)?`,
    currentPeriod: "(la )?(?=semaine|week){unit}",
    weekend: "(?<=avant le |d'ici le )week[ -]?end",
    endOfPeriod: `(a |en )?(la )?fin (du |de la |de l'|de |d')(?!journee){unit}( (?!ce){direction})?
      (a )?(la )?fin de (?=ce){direction} {unit}`,
    endOfMonth: "(a )?(la )?fin (de |d'|du mois d[e'] ?)?{month}",
    endOfDay: "(?<=avant |d'ici )la fin de (la )?journee",
    inSpan: `d(an)?s {count} ?{unit}( et {count} {unit})?
      dans {count} ?(?=h){unit} ?(?=\\d\\d){count}`,
    inSpanAndAHalf: "dans {count} {unit} et demie?",
    withinSpan: "(d'ici|sous|dans les) {count} ?{unit}",
    bareSpan: "{count}{space}{unit}",
    ago: "il y a {count} {unit}",
    weekdayInSpan: "{weekday} dans {count} {unit}",
    calendarDay: String.raw`{day} {month}
      {day} {month}\.? {year}`,
    dottedDate: String.raw`(?<=le ){digits}\.(?=\d\d){digits}$`,
    dayRange: "{day}( {month})?{to}{day} {month}",
    dayOfMonth: String.raw`(?<=le ){day}(?= du mois prochain| de ce mois)`,
    bareDayOfMonth: String.raw`(?<=\b(le|au|du) |^)(?=\d){day}( du mois)?$`,
    dayAfterWeekday: "(?=\\d){day}$",
    month: "(en|courant|au mois d[e']) ?{month}( {year})?",
    bareMonth: "{month}( {year})?",
    year: "en {year}",
    atTheLatest: "(au plus tard|dernier delai)",
    vagueDay: `(aujourd'hui|demain|{weekday}) ou ({weekday}|demain|apres[ -]demain)
      dans (quelques|plusieurs) {unit}
      (dans|sous|d'ici) {count} jours? ouvr(e|able)s?
      (en )?(debut|mi|milieu)[ -](de |du |d')?({month}|{the}?{unit}( {direction})?)
      {weekday} en (huit|8|quinze|15)
      (jours?|semaines?) (avant|apres)( le)?(?= )
      la veille d[eu](?= )`,

    time: String.raw`{at}?{clock}
      {at}{hour} heures?(?! de (?!l'apres)| d')
      (?<=avant ){hour} heures?`,
    bareTime: String.raw`{hour} ?h(?! de | d')
      (?<=demain |di |che |hui |soir |matin ){hour} heures(?! de | d')
      (?=\d\d? ?h ?\d){hour} ?h ?{minute}(?! de | d')`,
    pastHour: `{at}{hour}{hours} (et )?{minute}( minutes)?$
      {at}{hour}{hours} et (?=demi|quart){minute}
      {at}(?=midi){clock} (et )?{minute}`,
    toHour: `{at}{hour}{hours} moins {minute}
      {at}(?=midi){clock} moins {minute}`,
    timeRange: `de {time}{to}{clock}
      {at}?{clock} ?[-–—] ?{clock}
      {hour} ?h? ?[-–—] ?{clock}
      de {hour}{hours}?{to}{hour}{hours}
      entre {time} et {clock}`,
    vagueTime: "{at}?{time} ou {at}?{clock}",
    dayPart: String.raw`(le |du |au |de l'|l'|dans la |dans l'|en ){part}
      (?!soiree|matinee|nuit){part}`,
    todayPart: "(ce|cet|cette) {part}",

    every: `{every} ({count} )?{unit}
      une fois par {unit}
      une? {unit} sur {count}`,
    everyAdverb: "{adverb}",
    everyWeekday: `{every} {weekdays}
      les (?=\\w+s\\b){weekdays}
      un {weekdays} sur {count}
      tous les {count} {weekdays}`,
    everyWorkday: "({every}|les) jours? (ouvres?|ouvrables?|de (la )?semaine|en semaine)\nen semaine",
    everyWeekend: "{every} week[ -]?ends?",
    everyDayPart: "{every} {part}s?",
    everyDayOfMonth: `{every} {day}( et {day})? {ofMonth}
      {day}( et (le )?{day})?( jour)? de chaque mois`,
    everyMonthEnd: `(dernier jour|(a )?la fin) de chaque mois
      {every} (derniers? jours? du|fins? de) mois`,
    everyYear: "{every}(?= {day} {month}\\b)",
    everyNthWeekday: `{every} {nth}s?( et {nth}s?)? {weekday}s?( {ofMonth}| de chaque mois)?
      {nth}( et (le )?{nth})? {weekday}s? de chaque mois`,
    nthWeekday: `{nth}( et (le )?{nth})? {weekday}s? ({ofMonth}|d[e'] ?{month}( {year})?)
      (?<=mois le ){nth} {weekday}`,
    lasting: "(pendant|durant) {count} {unit}",
    notInOrg: "(?!une){count} fois par {unit}",
  },
  prose: {
    common: `le|la|les|l|un|une|des|du|de|d|et|ou|a|au|aux|avec|pour|chez|sur|dans|en|mon|ma|mes|est|sont|pas|je|j|ai|que|qu|quoi|il|faut
      rdv|rendez|faire|aller|voir|prendre|acheter|appeler|rappeler|payer|envoyer|passer|chercher|sortir|rendre|finir|lire`,
    spelling: "[éèêàâçùûîôœ]|(eaux?|eur|ier|iste|ique|oire?)$",
    distinctive: String.raw`\d+h\d\d|auj|ajd|fev|avr`,
    ambiguous: "hier|mars|avril|midi",
    linking: `a|au|aux|et|ou|pour|avec|chez|sur|dans|en|vers|avant|apres|jusqu'\\w+|sans|sauf|par|si|svp|stp|demain|ce|chaque|tous|toutes
      le|la|les|je|on|il|\\w{2,}(er|ir|dre|ire)`,
    prepositions: "a|vers|des|dans|avant|d|sous|entre|chaque|tous|toutes|au|en|jusqu|pendant|durant|echeance",
    describing: `de|du|des|d|la|les|un|une|mon|ma|son|sa|notre|au|a|pour|depuis|apres|sur|par|pas|sauf|entre|que|chaque|tout|toute|bon|fois
      version|chapitre|page|jusqu'(a|au)`,
    negating: "pas|sauf",
    stating: "est|sont|etait|sera|c'est|expire|commence|arrive|lieu|ouvert|ferme",
    doubtful: "pour|apres|jusqu'(a|au)",
    delivering:
      "rendre|finir|terminer|envoyer|remettre|livrer|rediger|corriger|relire|boucler|a faire|payer|devoirs?|rapport|dossier|devis|facture|expose|memoire",
    subordinating: "(?<!faut |faudrait |faudra )qu(e|'il|'elle|'on)|pourquoi",
    takesTitle: "lire|relire|regarder|revoir|ecouter|film|livre|roman|serie",
    idioms: `mardi gras|(vendredi|jeudi|samedi) saint|lundi de (paques|pentecote)|mercredi des cendres|jeudi noir|vendredi 13$
      (rue|place|avenue|boulevard) du \\d+ \\w+|aujourd'hui en france|mai 68|prendre le \\d+$`,
    nearDays: "aujourd, demain, hier",
    spans: "jours, semaine, mois",
    dayWords: "lendemain|surlendemain|veille|dem|semaine|weekend|mois",
    qualifiers: String.raw`sem(aine)? \d\d?|suivant|d'apres|precedent|d'avant`,
    joining: "et|ou",
    holidays: "noel|paques|toussaint|pentecote|nouvel an|reveillon|ascension|rentree",
    limits: "jusqu\\w*|sauf|hors|excepte",
    limiting: "et|ou|pendant|durant|avant|pour|en|a|des|apres|le|reste|fin|quelques",
    evening: "diner|cine(ma)?|theatre|concert|soiree|apero|resto|restaurant",
  },
};
