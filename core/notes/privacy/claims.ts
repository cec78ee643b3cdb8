// Which entries own or link to a file.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isMarkdownFile } from "../../formats/links/find.ts";
import { possibleOwners } from "../../formats/org/attachments.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { isInside } from "../../vault/paths.ts";
import { idKey } from "../identity.ts";
import { fileKey, indexKeys, lookupKey } from "../links/address.ts";
import type { LinkResolver } from "../links/resolver.ts";
import type { Claim } from "./digest.ts";
import { Register } from "./register.ts";

export interface HeldClaim {
  readonly how: Claim["how"];
  /** Where the entry is. */
  readonly file: string;
  readonly line: number;
  readonly owner: string;
  /** The file that was asked about, or the folder above it that is claimed. */
  readonly place: string;
  /** The ID that the path spells, where that is the claim. */
  readonly id?: string;
}

/** A file, and each folder above it up to the memex folder. */
export function placesOf(file: string): string[] {
  return [file, "", ...Array.from(file.matchAll(/\//g), ({ index }) => file.slice(0, index))];
}

export function placeKey(place: string): string {
  return lookupKey(fileKey(place));
}

type PlacedClaim = Claim & { readonly file: string };

/** The claims that go by one name: those on each path, and those that may mean any file of that name. */
interface Namesakes {
  readonly byPath: Map<string, PlacedClaim[]>;
  readonly loose: PlacedClaim[];
}

const FEW_NAMESAKES = 8;

export class Claims {
  private readonly links: LinkResolver;
  private readonly claims = new Register<PlacedClaim>();
  private readonly namesakes = new Map<string, Namesakes>();

  constructor(links: LinkResolver) {
    this.links = links;
  }

  set(file: string, claims: readonly Claim[]): void {
    if (this.namesakes.size > 0) this.namesakes.clear();
    this.claims.set(
      file,
      claims.flatMap((claim) => indexKeys({ ...claim, search: "" }).map((key) => [key, { ...claim, file }] as const)),
    );
  }

  /** Whether any claim goes by a key. */
  has(key: string): boolean {
    return this.claims.has(key);
  }

  on(file: string): HeldClaim[] {
    const byPath = placesOf(file).flatMap((place) => {
      const keys = place === file ? this.links.keysOf(file) : [placeKey(place)];
      return keys
        .flatMap((key) => this.mayReach(key, place))
        .filter((claim) => claim.file !== file && this.reaches(claim, place, file))
        .map(({ how, file: from, line, owner }) => ({ how, file: from, line, owner, place }));
    });
    const byId = possibleOwners(file).flatMap((id) =>
      this.links
        .withKey(`id:${id}`)
        .filter((entry) => entry.file !== file)
        .map((entry): HeldClaim => ({ ...entry, how: "attached", owner: idKey(id), place: file, id })),
    );
    return [...byPath, ...byId];
  }

  /**
   * Whether a path means a place. One that leads nowhere means whatever has its name: the file may have been moved, or
   * the path may be that of another computer.
   */
  means(paths: readonly string[], place: string): boolean {
    if (paths.some((path) => path.normalize("NFC") === place.normalize("NFC"))) return true;
    return paths.some((path) => placeKey(path) === placeKey(place)) && !this.anyExists(paths);
  }

  private anyExists(paths: readonly string[]): boolean {
    return paths.some((path) => existsSync(resolve(this.links.vault.dir, path)));
  }

  /** Every pasted picture may be `image.png`, and to try each claim on each of them would take quadratic time. */
  private mayReach(key: string, place: string): PlacedClaim[] {
    let known = this.namesakes.get(key);
    if (!known) {
      const claims = this.claims.get(key);
      if (claims.length <= FEW_NAMESAKES) return claims;
      this.namesakes.set(key, (known = { byPath: new Map(), loose: [] }));
      for (const claim of claims) {
        const found = claim.keys.length > 0 ? this.links.candidates({ ...claim, search: "" }, claim.file) : [];
        const paths = new Set([...claim.paths, ...found.map(({ file }) => file)].map((path) => path.normalize("NFC")));
        if (!this.anyExists(claim.paths)) known.loose.push(claim);
        else for (const path of paths) known.byPath.set(path, [...(known.byPath.get(path) ?? []), claim]);
      }
    }
    return [...(known.byPath.get(place.normalize("NFC")) ?? []), ...known.loose];
  }

  private reaches(claim: PlacedClaim, place: string, file: string): boolean {
    const isNote = isOrgFile(file) || (isMarkdownFile(file) && !isOrgFile(claim.file));
    if (place !== file) {
      // The folder that an entry itself stands in holds much that has nothing to do with it.
      const isHome = isInside(claim.file, place);
      const isTaken = claim.how === "attached" ? !isHome || !(isNote || isMarkdownFile(file)) : !isHome && !isNote;
      return isTaken && this.means(claim.paths, place);
    }
    if (claim.how === "linked" && isNote) return false;
    const found = claim.keys.length > 0 ? this.links.candidates({ ...claim, search: "" }, claim.file) : [];
    return found.some((each) => each.file === file) || this.means(claim.paths, file);
  }
}
