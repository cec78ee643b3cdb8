import { expect, test } from "vitest";
import { periodIn, periodWords } from "../../../core/formats/text/periods.ts";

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
  ["it may rain", null],
  ["the last week of term", null],
  ["Guten Morgen", null],
  ["2026-02-30", null],
])("%s is %s", (text, expected) => {
  const period = periodIn(text, now);
  expect(period && periodWords(period).replace(/ ?– ?/, " – ")).toBe(expected);
});
