import { describe, expect, it } from "vitest";
import { mergeFile } from "../../../core/formats/merge/file.ts";
import { mergeOrgFiles } from "../../../core/formats/merge/org.ts";
import { DEFAULT_KEYWORDS as keywords } from "../../../core/formats/org/keywords.ts";
import { Privacy } from "../../../core/formats/org/privacy.ts";
import { entry, layout } from "./entries.ts";
import { merge, mergeAll, privateTitles } from "./merging.ts";

describe("privacy", () => {
  it("keeps both versions private when the tag is in only one", () => {
    for (const other of ["a", "z"]) {
      expect(privateTitles(merge("* A\nx\n** B\n", "* A\nm @personal\n** B\n", `* A\n${other}\n** B\n`))).toEqual([
        "A",
        "B",
        "A",
      ]);
    }
  });

  it("knows the user's own private tags", () => {
    const privacy = new Privacy(["secret"]);
    const merged = mergeFile("a.org", "* A\nx\n", "* A\nz secret\n", "* A\ny\n", keywords, privacy);
    expect(privateTitles(merged!, privacy)).toEqual(["A", "A"]);
  });

  it("keeps private what was written under a tag that the other side removed", () => {
    expect(merge("* P :@personal:\n** A\n", "* P\n** A\n", "* P :@personal:\n** A\n** B\n")).toBe(
      "* P\n** A\n** B :@personal:\n",
    );
  });

  it("keeps an entry private that is moved out of a parent just made private", () => {
    expect(privateTitles(merge("* P\n** A\n* Q\n", "* P :@personal:\n** A\n* Q\n", "* P\n* Q\n** A\n"))).toEqual([
      "P",
      "A",
    ]);
  });

  it("takes no privacy mark for another that looks like it", () => {
    const marks = (...rows: string[]) => rows.map((row) => `* [[file:../clinic/scans/2026/${row}\n`).join("");
    const [kept, tagged, other] = ["a.pdf]]", "a.pdf]] :@personal:", "b.pdf]]"];
    const file = "archive/memex-privacy.org";
    const merged = mergeAll({ [file]: marks(kept) }, { [file]: marks(tagged) }, { [file]: marks(other) })[file]!;
    expect(merged.split(/(?<=\n)/).sort()).toEqual([marks(tagged), marks(other)]);
  });

  it("keeps a task private that was archived from under a heading just made private", () => {
    const archived = "* DONE Call\n:PROPERTIES:\n:ARCHIVE_OLPATH: Clinic\n:END:\n";
    const [base, tagged] = ["* Clinic\n", "* Clinic :@personal:\n"].map((text) => new Map([["a.org", text]]));
    const { files } = mergeOrgFiles(base!, tagged!, new Map([...base!, ["a.org_archive", archived]]), { keywords });
    expect(privateTitles(files.get("a.org_archive")!)).toEqual(["Call"]);
  });

  it("returns an edited capture as private if its fact has been made so", () => {
    const [raw, edited] = ["2 min", "3 min"].map((body) => entry("Rice", { id: "1", body }));
    const filed = {
      "inbox.org": "",
      "archive/04.org": raw!,
      [layout.knowledge]: "* Diet :@personal:\n- Rice [[id:1][source]]\n",
    };
    expect(privateTitles(mergeAll({ "inbox.org": raw! }, filed, { "inbox.org": edited! })["inbox.org"]!)).toEqual([
      "Rice",
    ]);
  });

  it("never puts a quote above another entry's source", () => {
    const insight = (id: string, place: string) =>
      entry("Insight", {
        id,
        body: `The heron always fishes in shallow water near ${place}\n\nSource: [[id:${place}][Log]]`,
      });
    const old = insight("1", "reeds");
    const merged = mergeAll({ "a.org": old }, { "a.org": insight("2", "home") }, { "b.org": insight("3", "reeds") });
    expect(Object.values(merged).join("")).toContain(insight("2", "home"));
  });

  it("lets the user remove a tag", () => {
    expect(merge("* A :@personal:\n* B\n", "* A\n* B\n", "* A :@personal:\n* B\nx\n")).toBe("* A\n* B\nx\n");
  });
});
