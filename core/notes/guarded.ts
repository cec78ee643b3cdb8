// What is private has a type of its own, which shows none of its text. So code that forgets to ask does not compile.

declare const SEALED: unique symbol;

/** It may go to a model or an outside tool. */
export type Public<Item> = Item & { readonly private: false };

export interface Private<Item> {
  readonly private: true;
  readonly [SEALED]: Item;
}

export type Guarded<Item> = Public<Item> | Private<Item>;

export function guard<Item extends { readonly private: boolean }>(item: Item): Guarded<Item> {
  return item as Guarded<Item>;
}

export function onlyPublic<Item extends { readonly private: boolean }>(items: readonly Item[]): Public<Item>[] {
  return items.filter((item): item is Public<Item> => !item.private);
}

/** For writing to the folder and showing to its owner. The linter lists the files that may call it. */
export function reveal<Item>(item: Guarded<Item>): Item {
  return item as Item;
}
