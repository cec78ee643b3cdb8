import { call, onPush, type Output } from "../ui/bridge.ts";

class Pins {
  list: Output<"pins">["pins"] = $state.raw([]);

  constructor() {
    // With no folder there are no pins, and the window says what is wrong.
    const load = (): void =>
      void call("pins", {}).then(
        ({ pins }) => (this.list = pins),
        () => {},
      );
    onPush("changed", load);
    onPush("shown", load);
    load();
  }

  has(file: string): boolean {
    return this.list.some((pin) => pin.file === file);
  }

  async toggle(file: string): Promise<void> {
    this.list = (await call(this.has(file) ? "unpin" : "pin", { file })).pins;
  }
}

export const pins = new Pins();
