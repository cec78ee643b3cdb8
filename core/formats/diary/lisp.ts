// Reads the text of a Lisp form into plain data. Nothing here runs it.

/** A symbol is a JavaScript string, a Lisp string is `{ text }`, and `nil` is the empty list. */
export type Form = number | string | { readonly text: string } | readonly Form[];

export const NIL: Form = [];
export const MAX_FORM_LENGTH = 2000;
const MAX_DEPTH = 40;

const TOKEN = /(?:\s|;[^\n]*\n)*([()']|"(?:[^"\\]|\\[^])*"|[^\s()'";]+)/y;

export function isList(form: Form | undefined): form is readonly Form[] {
  return Array.isArray(form);
}

export function isNil(form: Form): boolean {
  return isList(form) && form.length === 0;
}

function atomOf(token: string): Form {
  if (token.startsWith('"')) return { text: token.slice(1, -1).replaceAll(/\\([^])/g, "$1") };
  if (/^[-+]?\d+\.?$/.test(token)) return Number(token);
  return token === "nil" ? NIL : token;
}

/** The form that a text starts with, and where it ends. Null if it is unbalanced, too long or too deep. */
export function readForm(whole: string): { form: Form; end: number } | null {
  const text = whole.slice(0, MAX_FORM_LENGTH);
  let end = 0;
  const nextToken = (): string | undefined => {
    TOKEN.lastIndex = end;
    const token = TOKEN.exec(text)?.[1];
    end = TOKEN.lastIndex;
    return token;
  };
  const read = (token: string | undefined, depth: number): Form | null => {
    if (token === undefined || token === ")" || depth > MAX_DEPTH) return null;
    if (token === "'") {
      const quoted = read(nextToken(), depth + 1);
      return quoted === null ? null : ["quote", quoted];
    }
    if (token !== "(") return atomOf(token);
    const items: Form[] = [];
    for (let next = nextToken(); next !== ")"; next = nextToken()) {
      const item = read(next, depth + 1);
      if (item === null) return null;
      items.push(item);
    }
    return items;
  };
  const form = read(nextToken(), 0);
  return form === null ? null : { form, end };
}
