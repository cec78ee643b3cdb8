import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { fetchArticle } from "../../../core/services/web/article.ts";
import type { FetchOptions } from "../../../core/services/web/follow.ts";
import { ARTICLE, articlePage, type PageServer, type Route, servePages } from "../../support/pages.ts";

let site: PageServer;
beforeEach(async () => void (site = await servePages()));
afterEach(() => site.close());

const get = (path: string, options: Partial<FetchOptions> = {}) =>
  fetchArticle(site.url(path), { policy: "all", ...options });
const serve = (route: Route, options?: Partial<FetchOptions>) => {
  site.routes["/page"] = route;
  return get("/page", options);
};
const redirect = (location: string) => ({ status: 302, headers: { location, "set-cookie": "seen=1" } });
const because = (state: string, reason: string) => ({ state, reason: expect.stringContaining(reason) });

test("an article comes back as its title and paragraphs, without the site around it", async () => {
  const text = ARTICLE.paragraphs.join("\n\n");
  expect(await get("/article")).toEqual({ state: "article", url: site.url("/article"), title: ARTICLE.title, text });
});

test.each([
  ["/paywall", "paywall", ARTICLE.title],
  ["/login", "sign in", "Sign in | The Kitchen Bench"],
  ["/consent", "consent", "The Kitchen Bench"],
  ["/challenge", "other than browsers", null],
  ["/short", "very little text", ARTICLE.title],
  ["/forbidden", "403", ARTICLE.title],
  ["/paper.pdf", "not a web page", null],
  ["/gone", "does not exist", null],
])("%s gives only its link and any title", async (path, reason, title) => {
  expect(await get(path)).toEqual({ ...because("incomplete", reason), url: site.url(path), title });
});

test("a server's error title is not taken for the article's", async () => {
  expect(await serve({ status: 401, body: "<title>401 Unauthorized</title>" })).toMatchObject({
    state: "incomplete",
    title: null,
  });
});

test("a challenge is not retried, whatever its status", async () => {
  expect(await serve({ status: 503, headers: { "cf-mitigated": "challenge" } })).toMatchObject({ state: "incomplete" });
});

test("429, 5xx, a dropped connection and a closed port are worth retrying", async () => {
  expect(await get("/busy")).toEqual(because("retry", "429"));
  expect(await get("/down")).toEqual(because("retry", "503"));
  const cut: Route = (_, response) =>
    void response.writeHead(200, { "content-length": 9999 }).write(articlePage(), () => response.destroy());
  expect(await serve(cut)).toEqual(because("retry", "ECONNRESET"));
  await site.close();
  expect(await get("/article")).toEqual(because("retry", "ECONNREFUSED"));
});

test.each([
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
  ["deflate", deflateSync],
  ["deflate", deflateRawSync],
])("a %s body is inflated", async (coding, compress) => {
  expect(await serve({ headers: { "content-encoding": coding }, body: compress(articlePage()) })).toMatchObject({
    state: "article",
  });
});

test("a body that does not inflate is a damaged page", async () => {
  expect(await serve({ headers: { "content-encoding": "gzip" }, body: "plain" })).toMatchObject(
    because("incomplete", "damaged"),
  );
});

test("a page over 10 MB is refused, whether declared, streamed or compressed", async () => {
  const big = Buffer.alloc(11 * 1024 * 1024, "a");
  const declared: Route = (_, response) => response.writeHead(200, { "content-length": big.length }).flushHeaders();
  for (const route of [declared, { body: big }, { headers: { "content-encoding": "gzip" }, body: gzipSync(big) }]) {
    expect(await serve(route)).toEqual(because("refused", "10 MB"));
  }
});

test("silence is retried, and a page that never ends is refused", async () => {
  expect(await serve(() => {}, { deadlineMs: 100 })).toEqual(because("retry", "limit of 0.1 s"));
  expect(await serve((_, response) => void response.write("<p>"), { deadlineMs: 2000 })).toEqual(
    because("refused", "limit of 2 s"),
  );
});

test("a page too deep to parse is given up on", async () => {
  expect(await serve("<div>a".repeat(200_000), { deadlineMs: 3000 })).toMatchObject(
    because("incomplete", "too complex"),
  );
});

test("five redirects are followed without cookies or passwords, and a sixth is refused", async () => {
  for (let hop = 1; hop <= 6; hop++) site.routes[`/${hop}`] = redirect(hop === 1 ? "/article" : `/${hop - 1}`);
  const link = site.url("/5").replace("//", "//me:secret@");
  expect(await fetchArticle(link, { policy: "all" })).toMatchObject({ state: "article", url: link });
  expect(await get("/6")).toEqual(because("refused", "limit of 5"));
  expect(site.requests.flatMap(({ headers }) => headers.cookie ?? headers.authorization ?? [])).toEqual([]);
});

test("a page that only refreshes to another is followed", async () => {
  expect(await serve('<meta http-equiv="refresh" content="0; URL=/article">')).toMatchObject({ title: ARTICLE.title });
});

test("only http and https are fetched, at a redirect too", async () => {
  expect(await fetchArticle("data:text/html,hello", { policy: "all" })).toEqual(because("refused", "not http"));
  expect(await fetchArticle("http://", { policy: "all" })).toEqual(because("refused", "not valid"));
  expect(await serve(redirect("data:text/html,hello"))).toEqual(because("refused", "redirects to is not http"));
});

test("https to a server that does not speak it is refused", async () => {
  expect(await fetchArticle(site.url("/article").replace("http", "https"), { policy: "all" })).toEqual(
    because("refused", "not secure"),
  );
});

test("a private address is never dialled, however it is spelled", async () => {
  for (const host of ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]) {
    const link = site.url("/article").replace("127.0.0.1", host);
    expect(await fetchArticle(link, { policy: "public" })).toEqual(because("refused", "MEMEX_FETCH=all"));
  }
  expect(await get("/article", { policy: "off" })).toEqual(because("refused", "MEMEX_FETCH is off"));
  expect(site.requests).toEqual([]);
});

test.each(["127.0.0.1", "localhost"])("the address is checked again at a redirect to %s", async (host) => {
  const isPublic = vi.fn(() => false).mockReturnValueOnce(true);
  const result = await serve(redirect(site.url("/article").replace("127.0.0.1", host)), { policy: "public", isPublic });
  expect(result).toEqual(because("refused", "private address"));
  expect(site.requests.map(({ url }) => url)).toEqual(["/page"]);
});

test("a host is reached by its name", async () => {
  const link = site.url("/article").replace("127.0.0.1", "localhost");
  expect(await fetchArticle(link, { policy: "public", isPublic: (address) => address === "127.0.0.1" })).toMatchObject({
    state: "article",
  });
});

test("an abort rejects with its reason", async () => {
  const stop = new AbortController();
  await expect(serve(() => stop.abort(new Error("Cancelled")), { signal: stop.signal })).rejects.toThrow("Cancelled");
});
