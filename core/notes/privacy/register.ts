/** Values by key, each of which belongs to a file and goes when that file is read again. */
export class Register<Value> {
  private readonly byKey = new Map<string, Map<string, Value[]>>();
  private readonly keysOf = new Map<string, string[]>();

  set(file: string, rows: readonly (readonly [key: string, value: Value])[]): void {
    for (const key of this.keysOf.get(file) ?? []) {
      const files = this.byKey.get(key);
      if (files?.delete(file) && files.size === 0) this.byKey.delete(key);
    }
    this.keysOf.delete(file);
    if (rows.length === 0) return;
    this.keysOf.set(
      file,
      rows.map(([key]) => key),
    );
    for (const [key, value] of rows) {
      const files = this.byKey.get(key) ?? new Map<string, Value[]>();
      const values = files.get(file) ?? [];
      values.push(value);
      this.byKey.set(key, files.set(file, values));
    }
  }

  has(key: string): boolean {
    return this.byKey.has(key);
  }

  get(key: string): Value[] {
    const files = this.byKey.get(key);
    return files ? [...files.values()].flat() : [];
  }
}
