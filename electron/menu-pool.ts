import { Menu, MenuItem, type MenuItemConstructorOptions as Item } from "electron";

/** Some trays never say that a menu has closed. */
const MAX_OPEN_MS = 30_000;

function itemsBelow({ submenu }: Item): Item[] | undefined {
  return Array.isArray(submenu) ? submenu : undefined;
}

/** All that cannot be changed once a menu is built. */
function shapeOf(template: readonly Item[]): string {
  return JSON.stringify(template, (key, value: unknown) =>
    ["label", "enabled", "id"].includes(key) ? undefined : value,
  );
}

/**
 * Electron 41.1 never frees a menu that nobody opened (electron/electron#50806), and the tray's changes with every sync.
 * So one menu of each shape is kept, and given new words and actions.
 */
export class MenuPool {
  private readonly unopened = new Map<string, Menu>();
  private readonly clicks = new WeakMap<MenuItem, Item["click"]>();

  private openedAt = -Infinity;

  isOpen(): boolean {
    return performance.now() - this.openedAt < MAX_OPEN_MS;
  }

  /** It may be a menu that was given before, so it must be set at once. */
  menuFor(template: readonly Item[]): Menu {
    const shape = shapeOf(template);
    let menu = this.unopened.get(shape);
    if (!menu) {
      this.unopened.set(shape, (menu = this.build(template)));
      // An open menu outlives its replacement on some systems, and a click in it must do what the user has read.
      menu.once("menu-will-show", () => this.unopened.delete(shape));
      menu.on("menu-will-show", () => (this.openedAt = performance.now()));
      menu.on("menu-will-close", () => (this.openedAt = -Infinity));
    }
    this.fill(menu, template);
    return menu;
  }

  private build(template: readonly Item[]): Menu {
    const menu = new Menu();
    const click: Item["click"] = (item, ...rest) => this.clicks.get(item)?.(item, ...rest);
    for (const item of template) {
      const below = itemsBelow(item);
      menu.append(new MenuItem({ ...item, click, ...(below && { submenu: this.build(below) }) }));
    }
    return menu;
  }

  private fill(menu: Menu, template: readonly Item[]): void {
    for (const [at, wanted] of template.entries()) {
      const item = menu.items[at]!;
      item.label = wanted.label ?? "";
      item.enabled = wanted.enabled ?? true;
      this.clicks.set(item, wanted.click);
      if (item.submenu) this.fill(item.submenu, itemsBelow(wanted) ?? []);
    }
  }
}
