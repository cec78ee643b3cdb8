import type { DateLanguage } from "./row.ts";

const VERBS = `ask|book|bring|buy|call|cancel|check|clean|collect|do|drop|e-?mail|feed|file|finish|fix|get|give|go|make|meet
  order|pack|pay|phone|pick|post|prepare|print|put|read|renew|reply|return|ring|see|send|start|submit|take|tell|text|visit
  wash|water|write`;

export const english: DateLanguage = {
  code: "en",
  vocabulary: {
    weekdays: "sunday|sun, monday|mon, tuesday|tues?, wednesday|weds?, thursday|thu(rs?)?, friday|fri, saturday|sat",
    shortWeekdays: "sun, mon, tues?, weds?, thu(rs?)?, fri, sat",
    and: ",? and (every |on )?",
    through: " (to|through|thru|till|until) ",
    months: `january|jan, february|feb, march|mar, april|apr, may, june|jun, july|jul, august|aug, september|sept?,
      october|oct, november|nov, december|dec`,
    numbers: `one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
      sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety`,
    ordinals: `first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, thirteenth,
      fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth, thirtieth`,
    compound: "{tens}[ -]{ones}",
    ordinalSuffix: "st|nd|rd|th",
    counts: { 0.25: "a quarter of an", 0.5: "half an?|a half", 2: "(a )?couple( of)?|other", 1: "an?" },
    fractions: { 15: "(a )?quarter", 30: "half" },
    final: "last|final",
    units: `min(ute)?s?, h((ou)?rs?)?, d(ays?)?, w((ee)?ks?)?, fortnights?, weekends?, mo(nths?|s)?, quarters?,
      y((ea)?rs?)?`,
    directions: "last|this past|past, this, this coming|coming, next, after next",
    dayParts: "morning|am(?! [a-z]), mid-morning, lunch ?time, afternoon|pm(?! [a-z]), evening, night",
    adverbs: {
      "+1h": "hourly",
      "+1d": "daily|everyday",
      "+1w": "weekly",
      "+2w": "fortnightly",
      "+1m": "monthly",
      "+3m": "quarterly",
      "+1y": "yearly|annually",
    },
    clocks: String.raw`\d\d?([:.]\d\d)? ?[ap](m|\.m\.?)`,
    noon: "(12 )?noon|midday",
    midnight: "midnight",
  },
  pieces: {
    at: "(at around|at about|at|around) |@ ?",
    to: " ?[-–—] ?| (to|till|until|through|thru) ",
    every: "every|each",
    in: "in|during",
  },
  leads: {
    on: "on|(?<=booked |scheduled |planned |arranged |confirmed )for",
    by: "((is )?due )?(by|before|b4)|no later than",
    due: "(is )?due( on)?|deadline(:| is)?",
    starting: "starting( on| from| in)?|as of",
    from: "from|beginning( on)?|effective",
    until: "(up )?(untill?|till?)|up to|through|thru|ending( on)?",
    of: "of",
    through: "to|[-–]",
  },
  forms: {
    dayBeforeYesterday: "(the )?day before yesterday",
    yesterday: "yesterday",
    today: "(later )?today",
    tomorrow: `tomm?orr?ow
      (tmrw?|tmw|tomoz|2mor+ow?)`,
    dayAfterTomorrow: "(the )?day after tomorrow",
    now: "now",
    weekday: String.raw`({direction} )?{weekday}((?<!day)\.(?= \d| at ))?
      (the )?{weekday} (?=after){direction}`,
    weekdayList: "(?!\\w+days){weekdayList}",
    period: `{direction} {unit}(?! of\\b)
      (the )?{unit} (?=after){direction}`,
    currentPeriod: "(the )?(?=week){unit}",
    weekend: `((at|on|over) )?the weekend`,
    endOfPeriod: "(at )?(the )?end of (the )?({direction} )?{unit}\n(?=eo[wy])eo{unit}\neom",
    endOfMonth: "(at )?(the )?end of {month}",
    endOfDay: "(eod|cob|close of business)",
    inSpan: `in {count}{space}{unit}(( and)? ?{count}{space}{unit})?('? time)?
      in {count} ?(?=h){unit} ?{count} ?m
      {count}{space}{unit} from now`,
    inSpanAndAHalf: `in {count} {unit} and a half
      in {count} and a half {unit}`,
    withinSpan: "within (the next )?{count}{space}{unit}",
    bareSpan: "{count}{space}{unit}",
    ago: "{count}{space}{unit} ago",
    spanFromWeekday: "(in )?{count} {unit} (from|on) {weekday}",
    spanFromToday: "(in )?{count} {unit} (from |on )?today\ntoday (?=week\\b|fortnight){unit}$",
    spanFromTomorrow: "(in )?{count} {unit} (from |on )?tomorrow\ntomorrow (?=week\\b|fortnight){unit}$",
    weekdayInSpan: "{weekday} in {count} {unit}",
    calendarDay: String.raw`{month}\.? ?(the )?{day}(?![:.]\d| ?[ap]m\b)
      {month}\.? ?(the )?{day},? {year}
      (the )?{day}\.? ?(of )?{month}
      (the )?{day}\.? ?(of )?{month},? {year}
      (?=\d){day}-{month}(-{anyYear})?`,
    dayRange: `{month} {day}{to}({month} )?{day}$
      {day}( {month})?{to}{day} {month}`,
    dayOfMonth: "the {ordinal}( of the month)?\n(?=\\d|first){ordinal} of the month\n{ordinal}(?= of next month)",
    bareDayOfMonth: String.raw`(?=\d){ordinal}`,
    dayAfterWeekday: String.raw`{digits}(?=,? ((at |@ ?)(\d|noon)|\d\d?([:.]\d\d| ?[ap]m)))`,
    month: "{in} {month}$\n{in} {month},? {year}",
    bareMonth: "{month}(,? {year})?",
    year: "{in} {year}(?!-)",
    atTheLatest: "at the latest",
    vagueDay: `(today|tomorrow|{weekday})( or | and |/)(on )?tomorrow
      (today|tomorrow)( or | and |/)(on )?{weekday}
      {weekday} or (on )?{weekday}
      in (a few|several|some) {unit}
      (in|within) {count} (business|working|work) ?days?
      ({count}|the) (day|week|month)s? (before|after)(?= )
      (early|late|mid|(the )?(start|beginning|middle) of)[ -]({direction} {unit}|{month})$`,
    minutesOrMonths: String.raw`in \d{1,3}m`,

    time: String.raw`{at}?{clock}
      {at}{hour}$
      {at}(?=\d\d? [0-5][05]\b){hour} {minute}$
      {at}?{hour} o'?clock
      ({at}|(?<=(day|tomorrow|tmrw|mon|tues?|weds?|thu(rs?)?|fri|sat|sun) )){hour}-?ish
      (?<=by |before ){hour}(?= (today|tomorrow|tonight|this {part}|(on )?{weekday})\b)
      (?<=(day|tomorrow|tonight) (by|before) ){hour}$
      {at}?(?=[a-z]){hour}( {minute})? {half}`,
    pastHour: `{at}?(?=a |half|quarter){minute} past {hour}( {half})?
      {at}{minute}( minutes)? (past|after) {hour}( {half})?$
      {at}(?=half){minute} {hour}$
      {at}(?=[a-z]){hour}[ -](oh )?(?=[a-z])(?!a |half|quarter){minute}$`,
    toHour: `{at}?(?=a |quarter){minute} to {hour}( {half})?
      {at}(?=five|ten|twenty){minute}( minutes)? to {hour}( {half})?$`,
    timeRange: `(from |{at})?{time}{to}{clock}
      (from |{at})?{clock}[-–—]{hour}$
      between {time} and {clock}`,
    bareTimeRange: `(from |at )?{hour}([-–]| to ){hour}$
      between {hour} and {hour}$`,
    vagueTime: "{at}?{time} or {clock}",
    timeZone:
      "([ecmp][sd]?t|bst|ist|jst|ae[sd]t|eastern|central|pacific)\n(new york|ny|la|us|uk|london|paris|berlin|india|tokyo|sydney|his|her|their) time",
    dayPart: "(in the |at )?{part}",
    dayPartAlone: "at (?=lunch){part}",
    firstThing: String.raw`first thing( in the morning)?(?= to| on | next | \w+day)
      (?<=day |tomorrow )first thing`,
    todayPart: "this {part}",
    tonight: "(tonight|tonite|2nite)",
    lastNight: "last night",

    every: `(once )?{every} ({count} )?(?=\\w{3}){unit}
      {every} {nth} (?!day of){unit}
      once a {unit}`,
    everyAdverb: "{adverb}",
    everyWeekday: `{every} ((?=other){count} )?{weekdays}
      on (?=\\w+days){weekdays}
      (?=\\w+days){weekdayList}
      (?=\\w+days ({at}\\d|\\d\\d?([:.]\\d\\d| ?[ap]m))){weekdays}`,
    everyWorkday: "({every}|on) (week|work|working |business )days?\n(weekdays|workdays)",
    everyWeekend: "({every} weekend|on weekends)",
    everyDayPart: "{every} {part}",
    everyDayOfMonth: `{every} (?=\\d){ordinal}( and {ordinal})?$
      {every} {ordinal}( and {ordinal})?( day)? of the month
      (the )?{ordinal}( and (the )?{ordinal})?( day)? of {every} month
      (?<=month on |monthly on )the {ordinal} and (the )?{ordinal}`,
    everyMonthEnd: `(at )?(the )?(last day|end) of {every} month
      {every} last day of the month
      (?<=month on |monthly on )the last day`,
    everyYear: String.raw`{every}(?= {month} \d\d?(?!\d))
      {every}(?= {day} (of )?{month}\b)`,
    everyNthWeekday: `{every} {nth}( and {nth})? {weekday} (of|in) (the|a|{every}) month
      {every} (?=first|1st|last){nth}( and {nth})? {weekday}
      (the )?{nth}( and {nth})? {weekday} (of|in) {every} month`,
    nthWeekday: `(the )?{nth}( and {nth})? {weekday} (of|in) (the month|{month}( {year})?|{direction} month)
      (?<=month on |monthly on |months on )the {nth}( and {nth})? {weekday}`,
    secondOrOther: "{every} {nth} {weekday}",
    lasting: "for (the next )?{count} {unit}",
    notInOrg: `(twice|{count} times) (a {unit}|daily|weekly)
      (the )?{nth} (working|business|week) ?day of ({every}|the) month
      (the )?({nth} to )?({nth}|fifth|5th) {weekday} of {every} ({count} )?{unit}`,
    twiceOrHalf: "bi-?(weekly|monthly)",
  },
  prose: {
    common: `${VERBS}|the|a|an|and|or|to|of|for|with|about|from|at|in|on|my|your|our|his|her|is|are|was|it|this|that|up|out|new
      what|when|did|i|we|have|watch|listen|find|look|try|learn|add|plan|review|update|schedule|lunch|dinner`,
    ambiguous: "sun|mon|am|jan|mar",
    linking: `about|after|and|around|as|at|because|before|but|by|due|each|every|for|from|if|in|on|once|or|please|pls|re
      regarding|so|starting|that|the|then|to|unless|until|till|via|when|while|with|without|asap|sharp|latest|a|an|my|i|p[1-3]
      today|tomorrow|tonight|next|this|daily|weekly|monthly|except
      (sun|mon|tues|wednes|thurs|fri|satur)day|sun|mon|tues?|weds?|thu(rs?)?|fri|sat`,
    prepositions: "at|in|on|every|each|from|between|within|by|before|due|is|deadline|no|starting|as|for|during",
    describing: `the|a|an|my|our|your|his|her|their|that|last|past|previous|of|for|from|since|about|re|regarding|to|until|till
      after|than|between|per|dated|called|named|titled|not|except|every|each|any|some|vs`,
    negating: "the|a|an|not|except",
    stating: "is|are|was|were|be|it's|expires?|starts|begins|ends|opens|closes|arrives|leaves|happened|born",
    doubtful: "for|after|until|till",
    takesTitle: "read|re-?read|watch|re-?watch|listen to|play|stream",
    idioms: `(black|good|cyber|easter|palm|ash|maundy|shrove|holy|whit|super|fat|giving|mothering|pancake|casual|taco) \\w+day(?!s)
      day to day`,
    nearDays: "today, tomorrow, tonight, yesterday",
    spans: "days, weeks, week, months, fortnight",
    dayWords:
      "(?!birthday|holiday|everyday)\\w{2,}day|to?m+o?r?w|tmr|tomo[rz]?|tdy|mnd?y?|wdn?s?|thr?s|frd?y?|wknd|eve|weekend|week|month",
    qualifiers: String.raw`(week|wk) ?\d\d?|(following|previous)(?= \w+day)`,
    joining: "and|or",
    holidays:
      "christmas|xmas|easter|thanksgiving|halloween|new year'?s?|valentine'?s|(boxing|labou?r|memorial|may) day",
    limits: "untill?|till?|except|excluding|apart from|but not|ending|\\w+ times",
    limiting: "and|or|but|for|to|up|before|by|during|over|in|from|after|through|rest|end|few|several|couple|whole",
    evening: "dinner|supper|drinks|pub|party|concert|gig|cinema|movie|theatre|theater",
    otherWords: "[Ss]un|SAT|SUN|WED|MON|cob|noon|midday|midnight|weekdays|workdays",
    adjuncts: {
      adverbial: String.raw`(today|tomm?orr?ow|tmrw?|tmw|tomoz|2mor+ow?|tonight|2nite|from now|\b(in|within|every|each|next|this|for) .*|\+\d+[hdwmy])$`,
      verbs: VERBS,
      takesName: "ask|call|e-?mail|meet|message|pay|phone|ring|tell|text|visit",
      takesDay: "plan|review",
      participles: String.raw`\w{2,}[^e]ed|sent|bought|made|taken|written`,
      causatives: "get|have",
      titleCase: "Today|Tomorrow|Tonight|Daily|Weekly|Monthly|Quarterly|Days?|Weeks?|Years?|Hours?|Night",
    },
  },
};
