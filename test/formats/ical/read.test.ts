import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { readCalendarFile } from "../../../core/formats/ical/read.ts";
import { calendar, pythonOccurrences, vevent } from "../../support/calendars.ts";

beforeEach(() => void vi.stubEnv("TZ", "Europe/Prague"));
afterEach(() => void vi.unstubAllEnvs());

function read(text: string | Buffer, years = 1) {
  const from = Date.UTC(2026, 0, 1);
  const { facts, days } = readCalendarFile(Buffer.from(text), from, Date.UTC(2026 + years, 0, 1), () => false);
  const events = days.flatMap((own, at) =>
    own.map((event) => ({ date: new Date(from + at * 86_400_000).toISOString().slice(0, 10), ...event })),
  );
  const lines = events.map(({ date, time, until, title, span }) =>
    [date.slice(5), [time, until].filter(Boolean).join("-"), title, span?.join("/")].filter(Boolean).join(" "),
  );
  return { ...facts, events, lines };
}

test("a series as Google writes it keeps its own zone's time, with moved, cancelled and excluded days", () => {
  const zone = ";TZID=America/New_York:";
  const { lines, name, faults } = read(
    calendar(
      "PRODID:-//Google Inc//Google Calendar 70.9054//EN\nX-WR-CALNAME:Work\nX-WR-TIMEZONE:America/New_York",
      vevent(
        "Moved",
        "UID:a",
        `DTSTART${zone}20260319T150000`,
        `DTEND${zone}20260319T153000`,
        `RECURRENCE-ID${zone}20260316T090000`,
      ),
      vevent(
        "Standup",
        `UID:a\nDTSTART${zone}20260302T090000\nDTEND${zone}20260302T091500`,
        "RRULE:FREQ=WEEKLY;WKST=SU;UNTIL=20260420T125959Z;BYDAY=MO",
        `EXDATE${zone}20260323T090000\nEXDATE:20260413T130000Z`,
      ),
      vevent(
        "Standup",
        "UID:a\nSTATUS:CANCELLED",
        `DTSTART${zone}20260406T090000`,
        `RECURRENCE-ID${zone}20260406T090000`,
      ),
      vevent("Flight", "DTSTART:20260501T203000Z\nDTEND:20260502T051000Z"),
      vevent("Party", "DTSTART:20260503T180000Z\nDTEND:20260503T220000Z"),
    ),
  );
  expect([name, faults]).toEqual(["Work", []]);
  // New York's clocks go forward three weeks before Prague's.
  expect(lines).toEqual([
    "03-02 15:00-15:15 Standup",
    "03-09 14:00-14:15 Standup",
    "03-19 20:00-20:30 Moved",
    "03-30 15:00-15:15 Standup",
    "05-01 22:30 Flight 1/2",
    "05-02 00:00-07:10 Flight 2/2",
    "05-03 20:00-00:00 Party",
  ]);
});

const outlookZone = (id: string) =>
  `BEGIN:VTIMEZONE\nTZID:${id}
BEGIN:STANDARD\nDTSTART:16010101T020000\nTZOFFSETFROM:-0700\nTZOFFSETTO:-0800
RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=1SU;BYMONTH=11\nEND:STANDARD
BEGIN:DAYLIGHT\nDTSTART:16010101T020000\nTZOFFSETFROM:-0800\nTZOFFSETTO:-0700
RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=2SU;BYMONTH=3\nEND:DAYLIGHT\nEND:VTIMEZONE`;

test("Outlook's zones are read by their definition, or else by their Windows name", () => {
  const long = "(UTC-08:00) Pacific Time (US & Canada)";
  const { lines, faults } = read(
    calendar(
      outlookZone("Customized Time Zone"),
      outlookZone(long),
      vevent(
        "Custom",
        "DTSTART;TZID=Customized Time Zone:20260227T080000",
        "RRULE:FREQ=MONTHLY;COUNT=3;BYDAY=MO, TU, WE, TH, FR;BYSETPOS=-1",
      ),
      vevent("Quoted", `DTSTART;TZID="${long}":20260310T080000`),
      vevent("Unquoted", `DTSTART;TZID=${long}:20261102T080000`),
      vevent("Undefined", "DTSTART;TZID=India Standard Time:20260601T120000"),
      vevent("Utc", 'DTSTART;TZID="tzone://Microsoft/Utc":20260602T120000'),
      vevent("Prefixed", "DTSTART;TZID=/mozilla.org/20070129_1/Asia/Tokyo:20260604T030000"),
      vevent("Unknown", "DTSTART;TZID=Nowhere:20260605T120000"),
    ),
  );
  expect(lines).toEqual([
    "02-27 17:00 Custom",
    "03-10 16:00 Quoted",
    "03-31 17:00 Custom",
    "04-30 17:00 Custom",
    "06-01 08:30 Undefined",
    "06-02 14:00 Utc",
    "06-03 20:00 Prefixed",
    "06-05 12:00 Unknown",
    "11-02 17:00 Unquoted",
  ]);
  expect(faults).toEqual(["1 event in an unknown time zone: shown at the time as written."]);
});

test("whole days stay whole days, however their ends and exceptions are written", () => {
  const zone = ";TZID=Pacific Standard Time:";
  const { lines } = read(
    calendar(
      vevent("Bins", "UID:b\nDTSTART;VALUE=DATE:20260604", "RRULE:FREQ=WEEKLY;UNTIL=20260617T230000Z"),
      vevent("Late bins", "UID:b\nDTSTART;VALUE=DATE:20260612", "RECURRENCE-ID;TZID=GMT Standard Time:20260611T000000"),
      vevent("Camp", "DTSTART;VALUE=DATE:20260701", "RRULE:FREQ=DAILY;UNTIL=20260703T035959Z"),
      vevent("Away", `DTSTART${zone}20260801T000000\nDTEND${zone}20260803T000000`, "X-MICROSOFT-CDO-ALLDAYEVENT:TRUE"),
      vevent("Holiday", "DTSTART:20260901\nDTEND:20260901\nRRULE:"),
      vevent("Birthday", "DTSTART;VALUE=DATE:16041009", "RRULE:FREQ=YEARLY"),
    ),
  );
  expect(lines).toEqual([
    "06-04 Bins",
    "06-12 Late bins",
    "06-18 Bins",
    "07-01 Camp",
    "07-02 Camp",
    "08-01 Away 1/2",
    "08-02 Away 2/2",
    "09-01 Holiday",
    "10-09 Birthday",
  ]);
});

test("Apple's alarms, addresses and folded letters do not disturb an event", () => {
  const text = calendar(
    "BEGIN:VEVENT\nBEGIN:VALARM\nUID:alarm\nSUMMARY:Alarm\nDURATION:P3D\nEND:VALARM\nUID:c",
    String.raw`SUMMARY;LANGUAGE=cs:Zubař\, pak oběd` + "\u001B[2J",
    String.raw`LOCATION:Dlouhá 1\nPraha`,
    'X-APPLE-STRUCTURED-LOCATION;X-TITLE="Dlouhá 1:geo:50,14',
    "DTSTART;TZID=Europe/Prague:20260329T023000\nDURATION:PT45M\nCLASS:CONFIDENTIAL\nEND:VEVENT",
  );
  const bytes = Buffer.from(text);
  const cut = bytes.indexOf("ř") + 1;
  const { events, faults } = read(Buffer.concat([bytes.subarray(0, cut), Buffer.from("\r\n "), bytes.subarray(cut)]));
  expect(faults).toEqual([]);
  // 02:30 does not exist on that day.
  expect(events).toMatchObject([
    {
      uid: "c",
      title: "Zubař, pak oběd [2J",
      location: "Dlouhá 1, Praha",
      time: "03:30",
      until: "04:15",
      private: true,
    },
  ]);
});

test("a later revision replaces an earlier one, and a change can hold for all that follow", () => {
  const { lines } = read(
    calendar(
      vevent("Old", "UID:a\nSEQUENCE:1\nDTSTART:20260105T100000\nRRULE:FREQ=DAILY;COUNT=3"),
      vevent("Stale", "UID:a\nSEQUENCE:1\nDTSTART:20260106T120000\nRECURRENCE-ID:20260106T100000"),
      vevent("New", "UID:a\nSEQUENCE:2\nDTSTART:20260105T100000\nRRULE:FREQ=DAILY;COUNT=2\nEXDATE:20260106T100000"),
      vevent(
        "Early",
        "UID:b\nDTSTART:20260201T080000\nRRULE:FREQ=DAILY;COUNT=3\nRDATE;VALUE=PERIOD:20260120T060000/PT2H",
      ),
      vevent("Later", "UID:b\nDTSTART:20260202T090000\nRECURRENCE-ID;RANGE=THISANDFUTURE:20260202T080000"),
    ),
  );
  expect(lines).toEqual([
    "01-05 10:00 New",
    "01-20 06:00-08:00 Early",
    "02-01 08:00 Early",
    "02-02 09:00 Later",
    "02-03 09:00 Later",
  ]);
});

test("what is damaged is counted, and the rest of its calendar is shown", () => {
  const whole = calendar(
    vevent("No such day", "DTSTART:20260230T100000"),
    vevent("No start"),
    vevent("Lunar", "DTSTART;VALUE=DATE:20260217\nRRULE:RSCALE=CHINESE;FREQ=YEARLY"),
    "BEGIN:VEVENT\nSUMMARY:Never closed\nDTSTART:20260101T100000",
    vevent("Fine", "DTSTART:20260102T100000", "a stray line", "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"),
    vevent("Cut", "DTSTART:20260103T100000"),
  );
  const { lines, faults } = read(whole.slice(0, -30));
  expect(lines).toEqual(["01-02 10:00 Fine"]);
  expect(faults).toEqual([expect.stringContaining("cut short"), expect.stringMatching(/^5 events/)]);
  expect(read("<html>Sign in</html>").faults).toEqual([expect.stringContaining("not a calendar")]);
  const endless = read(calendar(vevent("Tick", "DTSTART:20200101T000000\nRRULE:FREQ=MINUTELY")));
  expect([endless.lines, endless.faults]).toEqual([[], [expect.stringContaining("limit of 50,000")]]);
});

const some = (values: (string | number)[]) => fc.subarray(values, { minLength: 1, maxLength: 2 }).map(String);
const weekdays = some(["MO", "TU", "WE", "TH", "FR", "SA", "SU"]);
const rule = fc.oneof(
  fc.constantFrom(
    "DAILY",
    "WEEKLY",
    "MONTHLY",
    "YEARLY",
    "DAILY;BYHOUR=7,9;BYMONTH=3",
    "HOURLY;BYMONTHDAY=2;BYMONTH=5",
  ),
  fc.tuple(weekdays, fc.constantFrom("MO", "SU")).map(([days, first]) => `WEEKLY;BYDAY=${days};WKST=${first}`),
  some([1, 15, 29, 31, -1, -3]).map((days) => `MONTHLY;BYMONTHDAY=${days}`),
  some(["1MO", "2TU", "5FR", "-1SU", "-2WE"]).map((days) => `MONTHLY;BYDAY=${days}`),
  fc.tuple(weekdays, some([1, 2, -1])).map(([days, at]) => `MONTHLY;BYDAY=${days};BYSETPOS=${at}`),
  weekdays.map((days) => `MONTHLY;BYDAY=${days};BYMONTHDAY=10,11,12,13`),
  fc.tuple(some([2, 6, 11]), some(["4TH", "-1MO"])).map(([months, days]) => `YEARLY;BYMONTH=${months};BYDAY=${days}`),
  some([1, 60, 200, -1]).map((days) => `YEARLY;BYYEARDAY=${days}`),
  some(["9MO", "-3FR"]).map((days) => `YEARLY;BYDAY=${days}`),
  fc.tuple(some([2, 20, 51]), weekdays).map(([weeks, days]) => `YEARLY;BYWEEKNO=${weeks};BYDAY=${days}`),
);

test("random rules fall on the same days as in an independent reader", () => {
  const parts = fc.tuple(rule, fc.integer({ min: 1, max: 5 }), fc.integer({ min: 0, max: 2200 }), fc.nat(3));
  const events = fc.sample(parts, { seed: 30, numRuns: 150 }).map(([text, interval, day, end], at) => {
    const start = new Date(Date.UTC(2021, 0, 1 + day)).toISOString().slice(0, 10).replaceAll("-", "");
    // Readers differ on whether a start that its rule does not give counts, so only plain rules have a count.
    const limit = end === 0 ? ";UNTIL=20270615T093000" : end === 1 && !text.includes(";") ? ";COUNT=40" : "";
    return vevent(
      `E${at}`,
      `DTSTART:${start}T093000\nDURATION:PT1M`,
      `RRULE:FREQ=${text};INTERVAL=${interval}${limit}`,
    );
  });
  const theirs = pythonOccurrences(calendar(...events), 2026, 2029);
  expect(theirs.length).toBeGreaterThan(3000);
  const ours = read(calendar(...events), 3).events.map(({ date, time, title }) => `${date}T${time} ${title}`);
  expect(ours.sort()).toEqual(theirs);
});

test("an event of another year shows if it lasts into this one, and hides its earlier revision", () => {
  const { events } = read(
    calendar(
      vevent("Lease", "DTSTART;VALUE=DATE:20200101\nDTEND;VALUE=DATE:20260102"),
      vevent("Leave", "DTSTART;VALUE=DATE:20251002\nDURATION:P92D"),
      vevent("Trip", "DTSTART;VALUE=DATE:20260601"),
      vevent("Trip", "DTSTART;VALUE=DATE:20280601\nSEQUENCE:1"),
      vevent("Gone", "DTSTART:20190601T090000\nDURATION:PT1H"),
    ),
  );
  expect(events.map(({ date, title }) => `${date} ${title}`)).toEqual(["2026-01-01 Lease", "2026-01-01 Leave"]);
});
