// Turns rows of the command table into commander commands.
import { type Command as Program, Option } from "commander";
import * as z from "zod";
import type { CliShape, Command } from "../../features/command.ts";
import { type CommandName, runCommand } from "../../app/command-table.ts";
import { execute, type Flags } from "./execute.ts";
import type { Invocation } from "../process/invocation.ts";

function bare(schema: z.core.$ZodType): z.core.$ZodType {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? bare(schema.unwrap()) : schema;
}

function flagFor(field: string, schema: z.ZodType): Option {
  const name = `--${field.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const type = bare(schema);
  if (type instanceof z.ZodBoolean) return new Option(name, schema.description);
  if (type instanceof z.ZodNumber) return new Option(`${name} <number>`, schema.description).argParser(Number);
  const option = new Option(`${name} <value>`, schema.description);
  return type instanceof z.ZodArray ? option.argParser((value, all?: string[]) => [...(all ?? []), value]) : option;
}

function declare(program: Program, row: Command, shape: CliShape<string>): void {
  const fields = row.input.shape as Record<string, z.ZodType>;
  const args = shape.args ?? [];
  for (const field of args) {
    const schema = fields[field] ?? z.string();
    const many = bare(schema) instanceof z.ZodArray || (shape.words && field === args.at(-1));
    const optional = field === shape.stdin || field === shape.queries || schema.safeParse(undefined).success;
    const name = many ? `${field}...` : field;
    program.argument(optional ? `[${name}]` : `<${name}>`, schema.description);
  }
  for (const [field, schema] of Object.entries(fields)) {
    if (!args.includes(field) && !shape.hidden?.includes(field)) program.addOption(flagFor(field, schema));
  }
  if (shape.stdin) program.option("--file <path>", "read the text from a file; with no text, standard input is read");
  if (shape.queries) program.option("--queries <file>", "run once for each line of a file, printing JSON lines");
  if (row.writes) program.option("--dry-run", "print what would happen and write nothing");
}

export function addTableCommand(
  root: Program,
  name: CommandName,
  row: Command,
  invocation: Invocation,
  exit: (code: number) => void,
): void {
  if (row.cli === false) return;
  const [first = "", second] = name.split(" ");
  const top = root.commands.find((known) => known.name() === first) ?? root.command(first);
  const program = second ? top.command(second) : top;
  if (second && !top.description()) top.summary([top.summary(), second].filter(Boolean).join(" | "));
  declare(program.description(row.summary).summary(row.summary), row, row.cli ?? {});
  program.action(async () => {
    const parsed = { values: program.processedArgs, flags: program.optsWithGlobals<Flags>() };
    exit(await execute(invocation, row, parsed, (memex, input, job) => runCommand(memex, name, input as never, job)));
  });
}
