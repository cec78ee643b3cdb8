import { expect, test } from "vitest";
import { fileEnd } from "../../core/formats/file-end.ts";
import { pdfOf } from "../support/pdf.ts";

const bytes = (...parts: string[]) => Buffer.from(parts.join(""), "latin1");
const long = (value: number) => Buffer.from(Uint32Array.of(value).buffer).toString("latin1");
const big = (value: number) => long(value).split("").reverse().join("");
const box = (type: string, body: string) => big(body.length + 8) + type + body;
const chunk = (type: string, body: string) => `${big(body.length)}${type}${body}crc!`;
const oggPage = (flags: string, body: string) =>
  `OggS\0${flags}${"x".repeat(20)}\x01${String.fromCodePoint(body.length)}${body}`;

const WHOLE = {
  "a JPEG with a thumbnail": bytes(
    "\xff\xd8",
    "\xff\xe1\0\x08\xff\xd8ab\xff\xd9",
    "\xff\xda\0\x02scan\xff\0data\xff\xd9",
  ),
  "a PNG": bytes(
    "\x89PNG\r\n\x1a\n",
    chunk("IHDR", "0123456789abc"),
    chunk("IDAT", "IEND is only data here"),
    chunk("IEND", ""),
  ),
  "a WAV": bytes("RIFF", long(24), "WAVEdata", long(12), "samples here"),
  "an M4A": bytes(box("ftyp", "M4A 0000"), box("mdat", "samples"), box("moov", "index")),
  "an Ogg": bytes(oggPage("\x02", "OpusHead"), oggPage("\x04", "samples")),
  "a PDF": pdfOf(["Text"]).subarray(0, -1),
};

test.each(Object.entries(WHOLE))("%s is whole, and no beginning of it is", (_, file) => {
  expect(fileEnd(file)).toBe("whole");
  for (let length = 0; length < file.length; length++) expect(fileEnd(file.subarray(0, length))).not.toBe("whole");
  expect(fileEnd(file.subarray(0, -3))).toBe("cut");
});

test("what follows a JPEG's end, such as a motion photo's video, does not matter", () => {
  expect(fileEnd(Buffer.concat([WHOLE["a JPEG with a thumbnail"], bytes("ftypmp42")]))).toBe("whole");
});

test("a file that was given its size and not yet filled is not whole", () => {
  expect(fileEnd(Buffer.alloc(5000))).toBe("cut");
  expect(fileEnd(bytes("RIFF", long(9004), "WAVE", "\0".repeat(9000)))).toBe("unknown");
});

test("text, a stream with no last page, and a WAV with a placeholder for its length cannot tell", () => {
  const files = [bytes("Buy milk"), bytes(oggPage("\x02", "OpusHead")), bytes("RIFF", long(0xff_ff_ff_ff), "WAVEdata")];
  expect(files.map(fileEnd)).toEqual(["unknown", "unknown", "unknown"]);
});
