import { expect, test } from "vitest";
import { hasChanged } from "../../../core/formats/text/change.ts";

const ON_ONE_SUBJECT = 0.8;

test.each([
  ["The locker code is 118.", "The locker code is 204.", "sure"],
  ["Rent is 900 euros.", "Rent went up to 950 euros.", "sure"],
  ["Kód od sklepa je 1234.", "Kód od sklepa je nově 8765.", "sure"],
  ["Ran 5 km in 31 minutes.", "Ran 5 km in 29 minutes.", "likely"],
  ["The locker code is 118.", "118 is the code of the locker.", "no"],
  ["Platform 2 has a lift.", "Platform 5 has a ramp.", "no"],
  ["On Mondays the pool opens at 6.", "On Sundays the pool opens at 9.", "no"],
  ["Adult museum ticket: 14 euros.", "Child ticket for the museum: 6 euros.", "no"],
])("after %j, %j is a change: %s", (earlier, later, changed) => {
  expect(hasChanged(earlier, later, ON_ONE_SUBJECT)).toBe(changed);
});

test.each([
  ["The bike lock opens with 118.", "New combination on the bikelock: 204.", "What opens the bike lock?", true],
  ["The oak shelf is 80 cm.", "The pine shelf is 60 cm.", "How long is the oak shelf?", false],
  ["Coach 3 goes to the coastguard.", "Coach 8 goes to the zoo.", "Which coach goes to the coastguard?", false],
  ["The bike lock opens with 118.", "The ferry is now at 9.", "What opens the bike lock?", false],
])("after %j, %j answers %j better: %s", (earlier, later, question, isNewer) => {
  expect(hasChanged(earlier, later, ON_ONE_SUBJECT, question) !== "no").toBe(isNewer);
});
