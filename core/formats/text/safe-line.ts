const MAX_LENGTH = 300;

/** Text from outside as one short line, with nothing in it that a terminal would act on. */
export function safeLine(text: string): string {
  const plain = text.slice(0, MAX_LENGTH).replaceAll(/[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu, " ");
  return plain.trim().normalize("NFC");
}
