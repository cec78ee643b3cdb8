export function isOrgFile(file: string): boolean {
  return /\.org(?:_archive)?$/i.test(file);
}
