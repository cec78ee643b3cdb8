/** Every row, or with EVAL_STEP=N every Nth: a fixed sample for a slow model. */
export function sampled<Row>(rows: readonly Row[], step = Number(process.env.EVAL_STEP ?? 1)): Row[] {
  return rows.filter((_, at) => at % step === 0);
}

export function report(title: string, figures: Record<string, string | number>): void {
  console.log(title);
  for (const [name, figure] of Object.entries(figures)) console.log(`  ${name.padEnd(38)}${figure}`);
}
