import { expect, type Page } from "@playwright/test";
import { test } from "./app.ts";
import { localServer } from "./local-server.ts";

const ask = (page: Page, name: string, input: unknown) =>
  page.evaluate((request) => (globalThis as any).memex.call(request), { id: 0, name, input });

test("windows are sandboxed, show notes as text, and reach nothing but the app", async ({ launch }) => {
  let requests = 0;
  const url = `${await localServer((_request, response) => response.end(String(++requests)))}/`;
  const markup = `<img src="${url}" onerror="window.ran=1"><script>window.ran=1</script>`;
  const note = `* Markup ${markup}\n${markup}\n#+html: ${markup}\n[[javascript:window.ran=1][script link]] [[${url}a.png]]\n`;
  const app = await launch({ files: { "markup.org": note } });
  const main = await app.openMain();

  const preferences = await app.inMain(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows().map(({ webContents }) => (webContents as any).getLastWebPreferences()),
  );
  const safe = expect.objectContaining({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
    webviewTag: false,
  });
  expect(preferences).toEqual([safe, safe]);
  expect(await main.evaluate("[typeof require, typeof process, Object.keys(memex)]")).toEqual([
    "undefined",
    "undefined",
    ["call", "listen"],
  ]);

  await main.getByRole("combobox").fill("markup");
  const preview = main.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText("<script>window.ran=1</script>");
  await preview.getByRole("link", { name: "script link" }).click();
  await expect(main.getByText("is not a note in this folder")).toBeVisible();
  expect(await main.locator("main img, main script").count()).toBe(0);

  await main.evaluate(
    "document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = 1' }))",
  );
  expect(await main.evaluate("window.ran")).toBeUndefined();
  expect(await main.evaluate(`fetch("${url}").then(() => "fetched", () => "refused")`)).toBe("refused");
  expect(await main.evaluate(`window.open("${url}")`)).toBeNull();
  expect(await main.evaluate("Notification.requestPermission()")).toBe("denied");

  for (const link of ["file:///", "javascript:1", "vscode://file/a"]) {
    expect(await ask(main, "open link", { url: link })).toMatchObject({ fault: { code: "unsafe-link" } });
  }
  expect(await ask(main, "open note", { file: "../outside.org", line: 1 })).toMatchObject({
    fault: { code: "bad-path" },
  });
  expect(await ask(main, "constructor", {})).toMatchObject({ fault: { code: "usage" } });
  expect(await ask(app.popup, "settings set", { key: "MEMEX_EDITOR", value: "true" })).toMatchObject({
    fault: { code: "refused" },
  });

  // A window that the app did not make gets no answer, even with its page and preload.
  const stranger = await app.inMain(async ({ app: electron, BrowserWindow }) => {
    const window = new BrowserWindow({
      show: false,
      webPreferences: { preload: `${electron.getAppPath()}/dist/preload.cjs` },
    });
    await window.loadURL("memex://app/nothing.html").catch(() => {});
    const reply = await window.webContents.executeJavaScript(`memex.call({ id: 1, name: "log", input: {} })`);
    window.destroy();
    return reply;
  });
  expect(stranger).toMatchObject({ fault: { code: "refused" } });

  const blocked = await app.inMain(({ webContents }, target) => {
    const contents = webContents.getAllWebContents().find((each) => each.getURL().endsWith("main.html"));
    void contents?.executeJavaScript(`location.href = "${target}"`);
    return new Promise((resolve) => contents?.once("will-frame-navigate", (event) => resolve(event.defaultPrevented)));
  }, url);
  expect(blocked).toBe(true);
  expect(requests).toBe(0);
});
