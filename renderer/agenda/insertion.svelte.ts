import type { TaskReceipt } from "../../core/features/tasks/state.ts";
import { call } from "../ui/bridge.ts";
import type { Line, Section } from "./rows.ts";

/** Where tasks are being added in place. */
export class Insertion {
  readonly section: Section;
  /** In a project, the task that the next one follows. */
  after: { target: string; key: string } | undefined = $state.raw();

  constructor(section: Section, after: Line | undefined) {
    this.section = section;
    if (section.isProject) this.after = after?.task;
  }

  async add(text: string): Promise<TaskReceipt> {
    const { section, after } = this;
    const added = await call("task add", { text, ...section.belonging, after: after?.target, key: after?.key });
    if (after && !added.project) this.after = added;
    return added;
  }
}
