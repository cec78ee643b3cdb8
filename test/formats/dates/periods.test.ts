import { expect, test } from "vitest";
import { periodIn, periodWords, relativeDate, relativePhrases } from "../../../core/formats/dates/periods.ts";

// A Friday.
const now = new Date(2026, 4, 8, 15);

test.each([
  ["saw the dentist yesterday", "7 May 2026"],
  ["the day before yesterday", "6 May 2026"],
  ["Včera jsem byl u zubaře", "7 May 2026"],
  ["vorgestern", "6 May 2026"],
  ["three days ago", "5 May 2026"],
  ["před týdnem", "27 April – 3 May 2026"],
  ["vor zwei Monaten", "March 2026"],
  ["a year ago", "2025"],
  ["last week", "27 April – 3 May 2026"],
  ["last weekend", "2 – 3 May 2026"],
  ["last Friday", "1 May 2026"],
  ["on Monday", "4 May 2026"],
  ["next Monday", "11 May 2026"],
  ["next month", "June 2026"],
  ["in March", "March 2026"],
  ["in October", "October 2025"],
  ["v březnu", "March 2026"],
  ["May 2019", "May 2019"],
  ["on 16 September, 2023", "16 September 2023"],
  ["February 3rd", "3 February 2026"],
  ["2026-04-13", "13 April 2026"],
  ["in 2021", "2021"],
  ["qu'ai-je fait la semaine dernière", "27 April – 3 May 2026"],
  ["hier soir j'ai vu le dentiste", "7 May 2026"],
  ["il y a trois jours", "5 May 2026"],
  ["el martes pasado", "5 May 2026"],
  ["hace dos meses", "March 2026"],
  ["en marzo de 2024", "March 2024"],
  ["am 3. März", "3 March 2026"],
  ["minulý týden", "27 April – 3 May 2026"],
  ["Was liegt hier auf dem Tisch?", null],
  ["el turno de la mañana", null],
  ["Sunday lunch", null],
  ["every Monday", null],
  ["seeds sprout in 3 days", null],
  ["add 1/2 cup", null],
  ["upgrade to 1.2.30", null],
  ["it may rain", null],
  ["the last week of term", null],
  ["Guten Morgen", null],
  ["2026-02-30", null],
])("%s is %s", (text, expected) => {
  const period = periodIn(text, now);
  expect(period && periodWords(period).replace(/ ?– ?/, " – ")).toBe(expected);
});

test.each([
  ["on Monday", "2026-05-04", "2026-05-11"],
  ["le 3 mars", "2026-03-03", "2027-03-03"],
  ["v říjnu", "2025-10-01", "2026-10-01"],
  ["next Friday", "2026-05-15", "2026-05-15"],
  ["nächsten Sonntag", "2026-05-17", "2026-05-17"],
])("%s is %s looking back, and %s looking ahead", (text, back, ahead) => {
  expect([periodIn(text, now)?.from, periodIn(text, now, { looking: "ahead" })?.from]).toEqual([back, ahead]);
});

test.each([
  ["Saw Ilse yesterday, and on Monday the vet. Next week is free.", ["yesterday", "on monday", "next week"]],
  ["Heute Morgen war ich hier, vor drei Tagen auch.", ["heute morgen", "vor drei tagen"]],
  ["Hier, j'ai vu Paul. Il y a deux semaines aussi.", ["hier", "il y a deux semaines"]],
  ["Ayer fui al médico, y la semana pasada también.", ["ayer", "la semana pasada"]],
  ["Před týdnem pršelo, v úterý taky.", ["pred tydnem", "v utery"]],
])("the index finds the relative dates of %j, and can read each by itself", (text, phrases) => {
  expect(relativePhrases(text)).toEqual(phrases);
  for (const phrase of phrases) expect(relativeDate(phrase, now), phrase).not.toBeNull();
});
