import { describe, expect, test } from "vitest";
import { withField, withTag, withTitle } from "../../core/formats/markdown/task-edits.ts";
import { linesWithKeyword } from "../../core/formats/markdown/task-repeat.ts";
import { fieldOf, isDated, markdownTasks, readTaskLine, taskTitle } from "../../core/formats/markdown/tasks.ts";

const line = (text) => readTaskLine(text);

describe("a task's line", () => {
  test.each([
    ["- [ ] Pay 📅 2026-04-14", "Pay", "2026-04-14"],
    ["* [ ] Pay 🗓️2026-04-14 #home ^a1", "Pay", "2026-04-14"],
    ["\t12. [/] Pay ⏫ 🔁 every week on Monday, Friday 📅 2026-04-14", "Pay", "2026-04-14"],
    ["> > + [ ] Pay [due:: 2026-04-14T09:30], [priority:: high]", "Pay", "2026-04-14T09:30"],
    ["- [ ] Pay (due:: [[2026-04-14]]) the #water bill", "Pay the #water bill", "2026-04-14"],
    ["-\u00A0[\u00A0]\u00A0Pay\u00A0📅\u00A02026-04-14", "Pay", "2026-04-14"],
    ["- [ ] Pay due:2026-04-14", "Pay", "2026-04-14"],
    ["- [ ] Pay 📅 2026-02-30", "Pay 📅 2026-02-30", undefined],
    ["- [ ] Type `📅 2026-04-14`", "Type `📅 2026-04-14`", undefined],
    ["- [ ] Read the notes of 2026-04-14", "Read the notes of 2026-04-14", undefined],
  ])("%s", (text, title, due) => {
    expect([taskTitle(line(text)), fieldOf(line(text), "due")?.value]).toEqual([title, due]);
  });

  test("is no task in code, front matter or a comment", () => {
    const task = (name) => `- [ ] ${name} 📅 2026-04-14`;
    const text = ["---", task("a"), "---", "```", task("b"), "```", "%%", task("c"), "%%", "<!--", task("d"), "-->"];
    const found = markdownTasks([...text, "# Top", "50%% off", "## Sub", task("e")].join("\r\n")).filter(isDated);
    expect(found.map((one) => [taskTitle(one), one.line.number, one.path])).toEqual([["e", 16, ["Top", "Sub"]]]);
  });

  test("is edited in its own style, with its fields in the plugin's order", () => {
    const [emoji, dataview] = [line("- [ ] Pay #a 📅 2026-04-14 ^id"), line("- [ ] Pay  [due:: 2026-04-14]")];
    expect(withField(emoji, "scheduled", "2026-04-01").text).toBe("- [ ] Pay #a ⏳ 2026-04-01 📅 2026-04-14 ^id");
    expect(withField(emoji, "priority", "low").text).toBe("- [ ] Pay #a 🔽 📅 2026-04-14 ^id");
    expect(withField(emoji, "due", null).text).toBe("- [ ] Pay #a ^id");
    expect(withTitle(emoji, "Settle up").text).toBe("- [ ] Settle up #a 📅 2026-04-14 ^id");
    expect(withTag(withTag(emoji, "A", false), "b/c", true).text).toBe("- [ ] Pay #b/c 📅 2026-04-14 ^id");
    expect(withField(dataview, "due", "2026-05-01 09:00").text).toBe("- [ ] Pay  [due:: 2026-05-01T09:00]");
    const [done] = linesWithKeyword(dataview, "DONE", "2026-04-13");
    expect(done).toBe("- [x] Pay  [due:: 2026-04-14]  [completion:: 2026-04-13]");
    expect(linesWithKeyword(line(done), "TODO", "2026-04-13")).toEqual([dataview.text]);
  });
});

describe("a task that repeats", () => {
  test.each([
    ["every day", "2026-01-31", "2026-02-01"],
    ["every weekday", "2026-04-10", "2026-04-13"],
    ["every 2 weeks", "2026-04-10", "2026-04-24"],
    ["every week on Tuesday, Friday", "2026-04-10", "2026-04-14"],
    ["every Monday", "2026-04-06", "2026-04-13"],
    ["every month", "2026-01-31", "2026-02-28"],
    ["every month on the 31st", "2026-01-31", "2026-03-31"],
    ["every month on the last", "2026-01-31", "2026-02-28"],
    ["every month on the last Friday", "2026-01-30", "2026-02-27"],
    ["every January on the 15th", "2026-01-15", "2027-01-15"],
    ["every year", "2024-02-29", "2025-02-28"],
    ["every 3 days when done", "2026-01-01", "2026-04-16"],
  ])("%s, from %s", (rule, due, next) => {
    expect(linesWithKeyword(line(`- [ ] Pay 🔁 ${rule} 📅 ${due} ^id`), "DONE", "2026-04-13")).toEqual([
      `- [ ] Pay 🔁 ${rule} 📅 ${next}`,
      `- [x] Pay 🔁 ${rule} 📅 ${due} ✅ 2026-04-13 ^id`,
    ]);
  });

  test("moves all its dates alike", () => {
    const [next] = linesWithKeyword(
      line("- [/] A 🆔 x1 🔁 every week ⏳ 2026-04-08 📅 2026-04-10"),
      "DONE",
      "2026-04-13",
    );
    expect(next).toBe("- [ ] A 🔁 every week ⏳ 2026-04-15 📅 2026-04-17");
  });

  test.each(["now and then", "every 0 days", "every hour", "every blue moon"])(
    "is refused with the rule %s",
    (rule) => {
      expect(() => linesWithKeyword(line(`- [ ] A 🔁 ${rule} 📅 2026-04-10`), "DONE", "2026-04-13")).toThrow(rule);
    },
  );
});
