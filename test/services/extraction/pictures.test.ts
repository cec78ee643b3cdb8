import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { orient } from "../../../core/services/extraction/bitmap.ts";
import { decodePicture } from "../../../core/services/extraction/decode-picture.ts";
import { asJpeg, asPng, asWebp, HEIC, pngOf, printed } from "../../support/pictures.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";

const found = async (box: Sandbox, query: string) => (await box.run("search", { query })).hits.map(({ file }) => file);
const foundOutside = async (box: Sandbox, query: string) =>
  (await runCommand(box.memex, "search", { query }, createJob())).hits.map(({ file }) => file);

function cached(box: Sandbox) {
  const folder = join(box.memex.vault.state, "cache/text");
  const paths = readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => join(folder, name));
  return paths.map((path) => ({ text: readFileSync(path, "utf8"), written: statSync(path).mtimeMs }));
}

test("each Exif orientation turns a picture as the standard says", () => {
  const stored = { width: 3, height: 2, pixels: Uint8Array.from([1, 2, 3, 4, 5, 6]) };
  const turned = [1, 2, 3, 4, 5, 6, 7, 8].map((orientation) => orient(stored, orientation).pixels.join(""));
  expect(turned).toEqual(["123456", "321654", "654321", "456123", "142536", "415263", "635241", "362514"]);
});

test("a JPEG is decoded upright, and a damaged file does not spoil the next", async () => {
  const page = await printed(["Upright"]);
  for (const whole of [await asJpeg(page), await asPng(page), await asWebp(page)]) {
    expect(await decodePicture(whole.subarray(0, 60), "png")).toMatch(/^is damaged/);
    expect(await decodePicture(whole, "png")).toMatchObject({ width: page.width });
  }
  expect(await decodePicture(await asJpeg(orient(page, 8), 6), "jpg")).toMatchObject({ width: page.width });
});

test("pictures that Org and Markdown attach or link to are searched, cited and copied; others are not read", async () => {
  const huge = await pngOf("Huge");
  huge.writeUInt32BE(30_000, 16);
  huge.writeUInt32BE(30_000, 20);
  let seed = 1;
  const noise = {
    width: 300,
    height: 200,
    pixels: new Uint8Array(60_000).map(() => (seed = (seed * 48_271) % 2_147_483_647)),
  };
  const box = await testSandbox({
    files: {
      "house.org":
        "* Boiler\n[[file:img/plate.jpg]]\n* Odds\n[[./img/a.heic]] [[./img/huge.png]] [[./img/noise.png]] [[./img/flip.png]]\n",
      "trips/ferry.md": "# Ferry\n![[booking.webp]]\n[map](../img/sign%201.png)\n",
      "img/plate.jpg": await asJpeg(
        orient(await printed(["Vaillant service record", "The flue was replaced in October"]), 8),
        6,
      ),
      "img/booking.webp": await asWebp(
        await printed(["Cabin reserved", "Departs from Aberdeen harbour"], { dark: true }),
      ),
      "img/sign 1.png": await pngOf("Öffnungszeiten für Gäste", "Die Küche ist am Montag und auch im März geschlossen"),
      "img/flip.png": await asPng(orient(await printed(["Fragile glassware inside", "Keep this parcel level"]), 3)),
      "img/loose.png": await pngOf("Unlinked marmalade"),
      "img/a.heic": HEIC,
      "img/huge.png": huge,
      "img/noise.png": await asPng(noise),
    },
  });
  expect((await box.run("index", {})).problems.map(({ reason }) => reason).sort()).toEqual([
    "img/a.heic is in the HEIC format, whose text Memex cannot read (it reads JPEG, PNG and WebP).",
    "img/huge.png has 30000 × 30000 pixels, over the limit of 70 million, so its text is not read.",
  ]);
  const [hit] = (await box.run("search", { query: "flue" })).hits;
  expect(hit).toMatchObject({
    file: "img/plate.jpg",
    title: "Vaillant service record",
    holder: { file: "house.org", line: 1 },
  });
  expect(hit).not.toHaveProperty("page");
  expect(await found(box, "aberdeen")).toEqual(["img/booking.webp"]);
  expect(await found(box, "glassware")).toEqual(["img/flip.png"]);
  expect(await found(box, "marmalade")).toEqual([]);
  expect((await box.run("ask", { question: "When was the flue replaced?" })).citations[0]).toMatchObject({
    file: "img/plate.jpg",
  });
  expect((await box.cli(["text", box.path("img/sign 1.png")])).stdout).toBe(
    "Öffnungszeiten für Gäste\nDie Küche ist am Montag und auch im März geschlossen\n",
  );
  expect(await box.run("text", { path: "img/noise.png" })).toMatchObject({ text: "", remark: null });
  await expect(box.run("text", { path: "../x.png" })).rejects.toThrow("is not in the memex folder");
  expect((await box.run("library", { shelf: "notes" })).rows.map(({ hit: row }) => row?.file ?? "").sort()).toEqual([
    "house.org",
    "trips/ferry.md",
  ]);
});

test("print at a steep angle is read, and a receipt with no sentence keeps its accents", async () => {
  const notice = [
    "Garden waste collections",
    "Brown bins are emptied every second Tuesday",
    "Leave yours at the kerb by seven",
  ];
  const receipt = ["Bäckerei Müller", "Brötchen 2,40", "Käsekuchen 3,20", "Rückgeld 4,40"];
  const files = {
    "notice.png": await asPng(await printed(notice, { tilt: 0.55 })),
    "receipt.png": await pngOf(...receipt),
  };
  const box = await testSandbox({ files });
  expect((await box.run("text", { path: "notice.png" })).text).toBe(notice.join("\n"));
  expect((await box.run("text", { path: "receipt.png" })).text).toBe(receipt.join("\n"));
});

test("a picture is as private as its entry or its own words, also once the entry has gone", async () => {
  const box = await testSandbox({
    files: {
      "a.org": "* Clinic\n[[file:one.png]]\n",
      "b.md": "@personal\n[result](two.png)\n",
      "c.org": "* Letter\n[[file:three.png]]\n",
      "one.png": await pngOf("Cardiology referral"),
      "two.png": await pngOf("Cardiology results"),
      "three.png": await pngOf("Cardiology diary", "Keep this @personal please"),
    },
  });
  await box.run("index", {});
  expect([(await found(box, "cardiology")).length, await foundOutside(box, "cardiology")]).toEqual([3, ["one.png"]]);
  box.write("a.org", "* Clinic :@personal:\n[[file:one.png]]\n");
  expect(await foundOutside(box, "cardiology")).toEqual([]);
  box.write("a.org", "* Another entry\n[[file:one.png]]\n");
  expect(await foundOutside(box, "cardiology")).toEqual([]);
  await expect(runCommand(box.memex, "read", { file: "one.png" }, createJob())).rejects.toThrow("There is no note");
  await expect(runCommand(box.memex, "text", { path: "one.png" }, createJob())).rejects.toThrow("Only the owner");
  expect((await box.run("ask", { question: "Is there a cardiology referral?" })).citations).toEqual([]);
});

test("among many pictures of one name, each has its own entry's privacy", async () => {
  const picture = await pngOf("Shared heading");
  const files = Array.from({ length: 12 }, (_, at) => [
    [
      `n${at}/note.${at % 2 ? "org" : "md"}`,
      `${at % 3 ? "" : "@personal\n"}${at % 2 ? "[[./image.png]]" : "![](image.png)"}\n`,
    ],
    [`n${at}/image.png`, picture],
  ]);
  const box = await testSandbox({ files: Object.fromEntries(files.flat()) });
  await box.run("index", {});
  expect(new Set(await foundOutside(box, "heading"))).toEqual(
    new Set([1, 2, 4, 5, 7, 8, 10, 11].map((at) => `n${at}/image.png`)),
  );
  expect(cached(box)).toHaveLength(1);
});

test("the app reads a picture once it is linked, keeps its text when it moves, and forgets that when it is deleted", async () => {
  const box = await testSandbox({ files: { "a.org": "* Wine\n", "label.png": await pngOf("Riesling from Moravia") } });
  await testAgent(box);
  box.write("a.org", "* Wine\n[[file:label.png]]\n");
  await eventually(async () => expect(await found(box, "riesling")).toEqual(["label.png"]));
  const before = cached(box);
  renameSync(box.path("label.png"), box.path("moved.png"));
  box.write("a.org", "* Wine\n[[file:moved.png]]\n");
  await box.run("index", {});
  expect([await found(box, "riesling"), cached(box)]).toEqual([["moved.png"], before]);
  rmSync(box.path("moved.png"));
  await eventually(async () => expect([await found(box, "riesling"), cached(box)]).toEqual([[], []]));
});

test("a picture that is captured alone gets its title, as plain text; one that cannot be read is kept and named", async () => {
  const box = await testSandbox();
  const note = async (name: string, bytes: Buffer, ...text: string[]) => {
    writeFileSync(join(box.home, name), bytes);
    return (await box.cli(["note", ...text, "--attach", join(box.home, name), "--json"])).json;
  };
  const titled = await note("IMG_1.png", await pngOf("TODO pay tomorrow #urgent", "Harbour parking receipt"));
  expect(titled.filed).toMatchObject([
    { file: "notes/notes.org", text: expect.stringMatching(/^TODO pay tomorrow #urgent\n/) },
  ]);
  expect((await box.run("search", { query: "harbour" })).hits).toMatchObject([{ holder: { file: "notes/notes.org" } }]);
  expect((await box.run("search", { query: "todo:open" })).hits).toEqual([]);
  await note("IMG_2.png", await pngOf("Clinic appointment card", "Marked @personal here"));
  await note("IMG_3.png", await pngOf("Clinic opening hours"), "@personal");
  expect([(await found(box, "clinic")).length, await foundOutside(box, "clinic")]).toEqual([4, []]);
  const kept = await note("IMG_4.HEIC", HEIC);
  expect([kept.filed[0].text.split("\n")[0], kept.remarks]).toEqual([
    "IMG_4.HEIC",
    [expect.stringContaining("IMG_4.HEIC is in the HEIC format")],
  ]);
});
