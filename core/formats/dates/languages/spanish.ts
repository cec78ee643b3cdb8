import type { DateLanguage } from "./row.ts";

export const spanish: DateLanguage = {
  code: "es",
  dayFirst: true,
  vocabulary: {
    weekdays: "domingo, lunes, martes, miercoles, jueves, viernes, sabado",
    shortWeekdays: "dom, lun, mart?, mie(rc?)?, juev?, vier?, sab",
    and: " y (los |el |cada )?|, los ",
    through: " al? ",
    months: `enero|ene, febrero|feb, marzo|mar, abril|abr, mayo|may, junio|jun, julio|jul, agosto|ago, septiembre|setiembre|sept?,
      octubre|oct, noviembre|nov, diciembre|dic`,
    numbers: `un[ao]?, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce, trece, catorce, quince, dieciseis,
      diecisiete, dieciocho, diecinueve, veint[ei], treinta, cuarenta, cincuenta, sesenta`,
    ordinals: "primer[oa]?, segund[oa], tercer[oa]?, cuart[oa]",
    compound: "{tens}( y )?{ones}",
    ordinalSuffix: "[º°]|ro|er|do|o",
    cardinalDays: true,
    article: "una?",
    counts: { 0.25: "un cuarto de", 0.5: "medi[ao]", 2: "un par de|si y otr[oa] no" },
    fractions: { 15: "(un )?cuarto", 30: "media" },
    final: "ultim[oa]",
    units: `minutos?|min, horas?|h, dias?, semanas?, quincenas?, fin(es)? de semana|finde, mes(es)?, trimestres?, anos?`,
    directions: "pasad[oa], est[ea], este proximo, proxim[oa]|prox|que viene|que entra|siguiente, (?!)",
    dayParts: "manana|madrugada, media manana, mediodia, tarde, (?!), noche",
    adverbs: {
      "+1d": "diariamente|a diario",
      "+2d": "(en )?dias alternos",
      "+1w": "semanalmente",
      "+2w": "quincenalmente",
      "+1m": "mensualmente",
      "+3m": "trimestralmente",
      "+1y": "anualmente",
    },
    clocks: String.raw`\d\d?([:.]\d\d)? ?[ap](m|\. ?m\.?)|\d\d?[:.]\d\d ?(horas|hr?s|h)`,
    noon: "(?<=al? |del )mediodia",
    midnight: "medianoche",
  },
  pieces: {
    at: "(a|sobre|hacia|a eso de|a partir de|desde) las? |(?<=antes de |antes del |hasta )las? ",
    hours: " ?(horas|hr?s|h|en punto)",
    to: " ?[-–—] ?| (al?|hasta( el)?) ",
    every: "cada|tod[oa]s l[oa]s",
    the: "(el |la )",
  },
  leads: {
    on: "el( dia)?",
    by: "antes del?( dia)?|(a mas tardar|como (muy tarde|maximo))( el)?",
    due: "(vence|(fecha limite|plazo):?)( el| hasta el)?",
    starting: "a partir del?( dia)?|empezando( el)?",
    from: "desde( el)?|del?",
    until: "hasta( el)?( dia)?",
    of: "del?",
    through: "al|[-–]",
  },
  forms: {
    dayBeforeYesterday: "(anteayer|antier|antes de ayer)",
    yesterday: "ayer",
    today: "hoy( mismo)?",
    tomorrow: "(?<!\\b(la|una|cada|media|buena) )(man(a|i?ya)na|mnn|mna)( mismo)?",
    dayAfterTomorrow: "pasado manana",
    now: "ahora",
    weekday: `{shortWeekday}\\.?{beforeDigits}
      ((?!que){direction} )?{weekday}
      {weekday} (?!est){direction}(?! (manana|semana))`,
    shortWeekday: String.raw`^{shortWeekday}\.?$`,
    weekdayList: "{weekdayList}",
    period: `({the})?(?!que){direction} {unit}
      {the}?{unit} (?!est){direction}`,
    currentPeriod: "(la )?(?=semana|fin){unit}",
    weekend: "(?<=el )(fin de semana|finde)",
    endOfPeriod:
      "(al? )?(fin|final|finales) (del?|de la) (?!semana)({direction} )?{unit}( {direction})?\n(al? )?(final|finales) de (la )?({direction} )?{unit}",
    endOfMonth: "(al? )?(fin|final|finales) de {month}",
    inSpan: "(en|dentro de) {count}{space}{unit}( y {count} {unit})?",
    inSpanAndAHalf: "(en|dentro de) ({count} )?{unit} y medi[ao]",
    withinSpan: "(en (un|el) plazo de|en l[oa]s proxim[oa]s|antes de) {count} {unit}",
    bareSpan: "{count}{space}{unit}",
    ago: "hace {count} {unit}",
    weekdayInSpan: "{weekday} (en|dentro de) {count} {unit}",
    calendarDay: String.raw`{day} de {month}
      (?=\d){day} {month}
      {day} (de )?{month}\.?( del?|,)? {year}`,
    dayRange: "{day}( de {month})?{to}{day} de {month}",
    dayOfMonth: "(?<=el |dia ){day}(?= del (mes que|mes prox|proximo mes)| de este mes)",
    bareDayOfMonth: String.raw`(?<=el |dia |al |^)(?=\d){day}$`,
    dayAfterWeekday: "(dia )?{digits}$",
    month: "(en|durante) {month}( de {year})?",
    bareMonth: "{month}( (de )?{year})?",
    year: "en (el )?{year}",
    atTheLatest: "(a mas tardar|como muy tarde)",
    vagueDay: `(hoy|manana|{weekday}) o (el )?({weekday}|manana|pasado( manana)?)
      (en|dentro de) (un[oa]s|varios|pocos)( cuantos)? {unit}
      a (principios|primeros|mediados) del? ({month}|(la )?({direction} )?{unit}( {direction})?)
      (en|dentro de) {count} dias? (habil(es)?|laborables?)
      otro {weekday}
      (dias?|semanas?) (antes|despues) del?(?= )`,

    time: String.raw`{at}?{clock}( en punto)?
      al? (la )?(?=medi){clock}
      {at}{hour}$
      {at}(?=\d\d? [0-5][05]\b){hour} {minute}$
      {at}{hour}{hours}
      {at}{hour}(?= (de|por) la (manana|tarde|noche|madrugada)| del mediodia)
      {at}(?=[a-z]){hour} {half}
      {hour}(?= de la (manana|tarde|noche))`,
    looseHour: "{at}{hour}",
    bareTime: "{hour} ?(hr?s|h)\n{dottedTime}",
    pastHour: "{at}{hour} (y|con) {minute}",
    toHour: "{at}{hour} menos {minute}",
    timeRange: `(de (las )?|desde las |{at}){time} (a|hasta) (las )?{clock}
      {at}?{time} ?[-–—] ?{clock}
      {clock} a {clock}
      de (las )?{time} a (las )?{hour}{hours}
      de (las )?{time} a (las )?{hour}(?= de la (manana|tarde|noche))
      entre (las )?{time} y (las )?{clock}`,
    bareTimeRange: `(de|desde) (las )?{time} (a|hasta) (las )?{hour}$
      entre las {hour} y las {hour}$`,
    vagueTime: "{at}{time} o {at}?{time}",
    dayPart: "((por|de|en|a) la |del |a ){part}",
    dayPartAlone: "(por|en) la {part}(?= {at}\\w)",
    firstThing: "(?<=manana |es |ado |ingo )(a primera hora( de la manana)?|temprano)",
    todayPart: "est[ea] {part}",
    lastNight: "anoche",

    every: `{every} ({count} )?{unit}
      una? {unit} (?=si y){count}
      una vez (al|a la|por|cada) {unit}`,
    everyAdverb: "{adverb}",
    everyWeekday: `({every}|los) {weekdays}
      cada {count} {weekdays}
      un {weekdays} (?=si y){count}`,
    everyWorkday: "(({every}|los|en) dias? (laborables?|laboral(es)?|habil(es)?|(de|entre) semana)|entre semana)",
    everyWeekend: "({every}|los) (fin(es)? de semana|findes?)",
    everyDayPart: "{every} {part}s?",
    everyDayOfMonth: `(los dias |cada |todos los )?(dia )?{day}( y (el )?{day})?( dia)? de cada mes
      {every} (dias? )?{day}( y {day})? del? mes
      {every} dias? (?=\\d){day}$`,
    everyMonthEnd: `(ultimo dia|(al? )?(fin|final|finales)) de cada mes
      cada (fin de|ultimo dia del?) mes`,
    everyYear: "{every}(?= {day} de {month}\\b)",
    everyNthWeekday: `({every}|los) {nth}s?( y {nth}s?)? {weekday}s? (del?|de cada) mes
      {nth}( y (el )?{nth})? {weekday} de cada mes`,
    nthWeekday: `{nth}( y (el )?{nth})? {weekday} (del? mes|de {month}( de {year})?)
      (?<=mes el ){nth} {weekday}`,
    lasting: "(durante|por) {count} {unit}",
    notInOrg: "(?!una){count} veces (al|a la|por) {unit}",
  },
  prose: {
    common: `el|la|los|las|un|una|de|del|y|o|a|al|con|para|por|en|sobre|mi|mis|su|es|son|no|que|tengo|hay|cuando|cita|hacer|ir|ver|llamar
      comprar|pagar|enviar|mandar|recoger|llevar|sacar|pedir|revisar|entregar|leer|reunion`,
    spelling: "[ñáíóú¿¡]|(cion|ista|[^aeiou]ar(le|me|se))$",
    distinctive: "hoy|las|ene|abr|dic",
    ambiguous: "domingo|mayo|julio|once",
    linking: `a|al|y|o|con|para|por|en|sobre|hasta|desde|antes|sin|si|que|el|la|los|hoy|manana|pasado|est[ea]|cada|todos|todas|excepto|salvo
      tengo|hay|de la (manana|tarde|noche)|del? (proximo )?(lunes|martes|miercoles|jueves|viernes|sabado|domingo)
      \\w*[aei]r(l[eoa]s?|me|se|nos)?`,
    prepositions:
      "a|al|en|dentro|antes|sobre|hacia|entre|cada|todos|todas|hasta|desde|durante|vence|como|fecha|plazo|empezando",
    describing: `de|del|la|un|una|mi|su|al|a|para|desde|hasta|por|con|sobre|entre|no|que(?<!(tengo|hay|tenemos|tiene) que)|menos|excepto|salvo
      san|santo|don|cada|todo|toda|buen|veces|version|capitulo|pagina`,
    negating: "no|menos|excepto|salvo",
    stating: "es|son|era|fue|sera|caduca|empieza|termina|llega|abre|cierra|list[oa]",
    doubtful: "para|hasta",
    delivering:
      "entregar|terminar|acabar|enviar|mandar|redactar|corregir|presentar|completar|pagar|informe|presupuesto|factura|memoria|deberes|tarea|list[oa]",
    subordinating: "(?<!(tengo|hay|tenemos|tiene|tienes|recordar) )que(?! viene| entra)",
    takesTitle: "leer|releer|ver|escuchar|pelicula|libro|novela|serie",
    idioms: `(viernes|jueves|sabado) santo|domingo de (ramos|pascua|resurreccion)|miercoles de ceniza|viernes negro|hoy (en dia|por hoy)
      (calle|avenida|plaza)( del?)? \\w+ de \\w+|(martes y|viernes) 13$|(coger|tomar|pillar) el \\d+(?! de )`,
    nearDays: "hoy, manana, ayer",
    spans: "dias, semana, mes, meses",
    dayWords: "pasado|vispera|finde|semana|mes",
    qualifiers: String.raw`semana \d\d?|de la otra|en (ocho|8|quince|15)(?! [a-z])`,
    joining: "y|o|u",
    holidays: "navidad(es)?|nochebuena|nochevieja|ano nuevo|reyes|semana santa|pascua",
    limits: "hasta|excepto|salvo|menos",
    limiting: "y|o|durante|por|antes|en|desde|a|despues|el|resto|fin|un[oa]s|vari[oa]s",
    evening: "cena|cenar|cine|teatro|concierto|fiesta|copas",
  },
};
