"""Prints, as JSON, the occurrences that python3-recurring-ical-events finds in the calendar on standard input.

Arguments: the first year, and the year after the last."""
import datetime
import json
import sys

import icalendar
import recurring_ical_events

calendar = icalendar.Calendar.from_ical(sys.stdin.buffer.read())
errors = [error for part in calendar.walk() for error in part.errors]
assert not errors, errors
span = [datetime.datetime(int(year), 1, 1) for year in sys.argv[1:]]
events = recurring_ical_events.of(calendar).between(*span)
print(json.dumps([[event["DTSTART"].dt.isoformat()[:16], str(event["SUMMARY"])] for event in events]))
