// Tells an article from a page that stands in front of one. An article may well be about paywalls or cookies, and
// carry a cookie banner and a sign-in form, so no single word decides.

export interface PageSigns {
  readonly title: string;
  /** What Readability took for the article. */
  readonly paragraphs: readonly string[];
  /** Every visible block of the page, the ones around the article included. */
  readonly blocks: readonly string[];
  /** The publisher's own metadata says that the article is not free. */
  readonly locked: boolean;
  readonly passwordField: boolean;
  readonly acceptButton: boolean;
}

export type AccessBarrier = "paywall" | "login" | "consent" | "challenge" | "short";

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "iu");
}

const CHALLENGE_TITLE = anyOf(
  /^(just a moment|one moment|please wait|attention required|access denied|security check|checking your browser)\b.{0,20}$/,
  /^(are you (a )?(robot|human)|robot check|human verification|verif(y|ying) (that )?you('re| are) (a )?human|captcha)\W*$/,
  /^(pardon our interruption|access to this page has been denied|making sure you're not a bot|ddos-guard|okamžik)\W*$/,
);
const CHALLENGE = anyOf(
  /(verif(y|ying)|confirm|prove) (that )?you('re| are) (a human|human|not a (ro)?bot)/,
  /checking (if the site connection is secure|your browser)|unusual (traffic|activity) from your/,
  /(enable|turn on) (javascript|js)( and cookies)? (to (continue|run|view|use)|and (disable|reload))/,
  /complete the (security check|captcha)|needs to review the security of your connection/,
);
const LOGIN_TITLE = anyOf(
  /(^|[|·–—-] )(please )?(log ?in|sign ?in|anmelden|anmeldung|přihlášení|přihlásit se|connexion|iniciar sesión)( (to|or|required)\b| ?[|·–—-]|$)/,
);
const LOGIN = anyOf(
  /(must|need to|have to) (be )?(log(ged)?|sign(ed)?)[ -]?in to (view|see|read|access|continue)/,
  /(log|sign)[ -]?in to (view|see|access|continue|your account)|forgot(ten)? (your )?password/,
);
// These say that the text stops here.
const CUT_OFF = anyOf(
  /\b(subscribe|subscription|sign (in|up)|log ?in|register|member|account|upgrade|trial)\b.{0,60}\bto (continue reading|keep reading|(read|unlock|access|view) (the (rest|full|whole|entire)|this (article|story|post)))/,
  /\bto (continue reading|keep reading|read the (rest|full|whole))\b.{0,60}\b(subscribe|subscription|sign (in|up)|log ?in|register|member|account)/,
  /\bsubscribe (now |today )?to (continue|unlock|read on)|\b(continue|keep) reading with a\b.{0,30}(subscription|trial|account)/,
  /\bthis (article|story|post|content) is (only |exclusively )?(for|available (only )?(to|for)|reserved for|exclusive to) (our )?(paid |paying |premium |registered )?(subscribers|members|users)/,
  /\byou('ve| have) (reached|used|read) (all )?(of )?(your|the) .{0,30}(limit|free (articles|stories))/,
  /jetzt weiterlesen mit|um (den artikel )?weiterzulesen|(artikel|inhalt) ist .{0,30}abonnenten/,
  /(článek|článku|obsah) je .{0,30}předplatitele|dočtěte .{0,30}předplatn|pro (pokračování|dočtení) .{0,40}(předpla|přihla)/,
  /(article|suite) est réservée? aux abonnés|il vous reste .{0,12} de cet article|suscríbete para (seguir|continuar) leyendo/,
);
// These also stand beside whole articles, so they count only inside a short one.
const SALES = anyOf(/already (a (subscriber|member)|have an account|subscribed)|(subscribers?|members?)[ -]only/);
const CONSENT = anyOf(
  /\b(we|this (web)?site)( and our( \d+)? partners)? uses? cookies|we (value|care about|respect) your privacy|we and our( \d+)? partners/,
  /before you continue to|wir (verwenden|nutzen) cookies|používáme (soubory )?cookies|nous utilisons des cookies|(usamos|utilizamos) cookies/,
);
const CONSENT_WORDS = /cookie|consent|privacy|partners|personali[sz]ed|\bads\b|advertis|datenschutz|einwillig|souhlas/i;

const VERY_SHORT = 300;
const NOTICE = 400;
const SHORT = 2000;
const TEASER = 6000;

/** Length in Latin letters' worth, since a Chinese or Japanese character says about three times as much. */
function weight(texts: readonly string[]): number {
  const text = texts.join("");
  return text.length + 2 * (text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu)?.length ?? 0);
}

/** A notice is short and speaks in its own voice; an article about notices quotes them. */
function notice(blocks: readonly string[], pattern: RegExp, longest = NOTICE): boolean {
  return blocks.some(
    (block) =>
      block.length <= longest && pattern.test(block.replaceAll(/["“„«][^"“”»]*["“”»]/g, "").replaceAll("’", "'")),
  );
}

export function isChallengeTitle(title: string): boolean {
  return CHALLENGE_TITLE.test(title);
}

export function findAccessBarrier(page: PageSigns): AccessBarrier | null {
  const { title, paragraphs, blocks } = page;
  const size = weight(paragraphs);
  const short = size < SHORT;
  if (short && (isChallengeTitle(title) || notice(size < VERY_SHORT ? blocks : paragraphs, CHALLENGE)))
    return "challenge";
  if (page.locked || notice(size < TEASER ? blocks : paragraphs.slice(-3), CUT_OFF)) return "paywall";
  if (short && (notice(paragraphs, SALES) || notice(paragraphs.slice(-1), CUT_OFF, SHORT))) return "paywall";
  const asksToSignIn = LOGIN_TITLE.test(title) || notice(paragraphs, LOGIN);
  if (page.passwordField ? size < VERY_SHORT || (size < TEASER && asksToSignIn) : size < 2 * NOTICE && asksToSignIn)
    return "login";
  const aboutConsent = weight(paragraphs.filter((paragraph) => CONSENT_WORDS.test(paragraph))) >= size / 2;
  if (
    size < VERY_SHORT
      ? notice(blocks, CONSENT, SHORT)
      : aboutConsent && (short || page.acceptButton) && notice([title, ...paragraphs], CONSENT, SHORT)
  ) {
    return "consent";
  }
  return size < VERY_SHORT ? "short" : null;
}

export function isVeryShort(paragraphs: readonly string[]): boolean {
  return weight(paragraphs) < VERY_SHORT;
}
