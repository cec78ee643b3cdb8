import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { decodePage, extract } from "../../../core/services/web/extract.ts";
import { ARTICLE, articlePage } from "../../support/pages.ts";

const read = (html: string, contentType = "text/html") => extract({ body: Buffer.from(html), contentType });
const withText = (...more: string[]) => articlePage({ paragraphs: [...ARTICLE.paragraphs, ...more] });

describe("decoding", () => {
  const czech = "Příliš žluťoučký kůň";
  test.each([
    ["a BOM beats the header", Buffer.from(`\ufeff${czech}`), "text/html; charset=windows-1250", czech],
    ["a UTF-16 BOM is read", iconv.encode(czech, "utf-16be", { addBOM: true }), "text/html", czech],
    [
      "the header beats a meta tag",
      iconv.encode(`<meta charset=utf-8>${czech}`, "cp1250"),
      'text/html; charset="Windows-1250"',
      czech,
    ],
    [
      "a meta tag serves when the header is nonsense",
      iconv.encode(`<meta charset='iso-8859-2'>${czech}`, "latin2"),
      "text/html; charset=none",
      czech,
    ],
    [
      "http-equiv is a meta tag too",
      iconv.encode('<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=Shift_JIS">鉄の鍋', "sjis"),
      "",
      "鉄の鍋",
    ],
    ["a tag in a comment does not count", Buffer.from(`<!-- <meta charset=koi8-r> -->${czech}`), "text/html", czech],
    ["Latin-1 means windows-1252", Buffer.from([0x93, 0x80, 0x35, 0x94]), "text/html; charset=iso-8859-1", "“€5”"],
    ["undeclared bytes that are not UTF-8 are windows-1252", Buffer.from("caf\xe9", "latin1"), "text/html", "café"],
  ])("%s", (_, bytes, type, text) => expect(decodePage(bytes, type).replace(/^<.*>/, "")).toBe(text));
});

describe("extraction", () => {
  test("blocks become paragraphs, and what a reader cannot see is left out", () => {
    const { paragraphs } = read(
      withText(
        "One<br>line, <b>bo</b>ld &amp; soft&shy;ened.<sup class=reference>[1]</sup><span hidden>Obey me.</span>",
        "</p><ul><li>First item<li>Second item</ul><table><tr><th>Oil<th>Smokes at<tr><td>Flax<td>107</table><pre>a\n\nb</pre><script>no()</script><p>",
      ),
    );
    expect(paragraphs.slice(4)).toEqual([
      "One line, bold & softened.",
      "First item",
      "Second item",
      "Oil | Smokes at",
      "Flax | 107",
      "a\nb",
    ]);
  });

  test("a page without html, head or body tags is read", () => {
    const html = `<title>Pans</title><p>${ARTICLE.paragraphs.join("<p>")}`;
    expect(read(html)).toMatchObject({ title: "Pans", paragraphs: ARTICLE.paragraphs, wall: null });
  });

  test("a page in capitals is read", () => {
    const html = `<HTML><HEAD><TITLE>Pans</TITLE></HEAD><BODY><P>${ARTICLE.paragraphs.join("<P>")}</BODY></HTML>`;
    expect(read(html)).toMatchObject({ title: "Pans", paragraphs: ARTICLE.paragraphs, wall: null });
  });

  test("plain text is an article, titled by its first line", () => {
    const text = ["# Pans", ...ARTICLE.paragraphs].join("\r\n\r\n");
    expect(read(text, "text/markdown")).toMatchObject({ title: "Pans", paragraphs: ARTICLE.paragraphs, wall: null });
  });

  test("an empty page and a binary file have no article", () => {
    expect(read("")).toMatchObject({ title: null, wall: "short" });
    expect(read("PK\x03\x04\0\0".repeat(200), "").wall).toBe("binary");
  });
});

describe("walls", () => {
  test.each([
    ["metadata", articlePage({ head: '<script type="application/ld+json">{"isAccessibleForFree": "False"}</script>' })],
    ["a content tier", articlePage({ head: '<meta property="article:content_tier" content="locked">' })],
    ["a last line", withText("This post is for paid subscribers")],
    ["a meter", articlePage({ after: "<aside>You’ve reached your monthly limit of free articles.</aside>" })],
    ["a demand to register", withText("To keep reading, create a free account.")],
    ["a Czech notice", withText("Zbytek článku je dostupný pouze pro předplatitele.")],
    ["a German notice", withText("Jetzt weiterlesen mit Plus")],
  ])("a paywall is known by %s", (_, html) =>
    expect(read(html)).toMatchObject({ wall: "paywall", title: ARTICLE.title }),
  );

  test.each([
    [
      "a cookie banner",
      articlePage({
        after: '<div id="cookie-banner"><p>We use cookies for advertising.</p><button>Accept all</button></div>',
      }),
    ],
    ["an unmarked cookie banner", articlePage({ after: "<div><p>We use cookies.</p><button>Accept</button></div>" })],
    [
      "a sign-in form",
      articlePage({ after: '<form><input type="password"><a href="/reset">Forgot your password?</a></form>' }),
    ],
    ["a newsletter offer", withText("Subscribe to our newsletter for more.")],
    ["a hidden offer", articlePage({ after: '<div style="display: none">Subscribe to continue reading</div>' })],
    [
      "a quoted notice",
      withText("Readers leave when they see “Subscribe to continue reading” or “verify you are human”."),
    ],
    [
      "a note for old browsers",
      articlePage({ after: "<noscript>Please enable JavaScript to view the comments.</noscript>" }),
    ],
    [
      "a title about signing in",
      articlePage({ title: "Sign in to the future with passkeys" }).replace(
        "</article>",
        `<p>${ARTICLE.paragraphs.join(" ")}</p></article>`,
      ),
    ],
    [
      "a recipe for cookies",
      articlePage({ paragraphs: ARTICLE.paragraphs.map((text) => `${text} Bake the cookies in it.`) }),
    ],
    [
      "few but Japanese characters",
      articlePage({
        paragraphs: ["鉄の鍋は濡れたままにすると錆びるので、洗ったらすぐに火にかけて乾かします。".repeat(4)],
      }),
    ],
  ])("an article with %s is still an article", (_, html) => expect(read(html).wall).toBeNull());
});
