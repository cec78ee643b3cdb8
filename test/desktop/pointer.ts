import type { Locator, Page } from "@playwright/test";
import type { Screen } from "./screen.ts";

/** The X server's own pointer, so that presses and drags reach the window as a user's do. */
export class Pointer {
  private readonly screen: Screen;
  private readonly page: Page;

  constructor(screen: Screen, page: Page) {
    this.screen = screen;
    this.page = page;
  }

  /** `down` is how far down the element, from 0 to 1, and `right` is in pixels from its middle. */
  async moveTo(element: Locator, down = 0.5, right = 0): Promise<void> {
    const { x, y, width, height } = (await element.boundingBox())!;
    const scale: number = await this.page.evaluate("devicePixelRatio");
    const place = [x + width / 2 + right, y + height * down].map((pixels) => `${Math.round(pixels * scale)}`);
    this.screen.xdotool("mousemove", "--window", this.screen.xdotool("getactivewindow"), ...place);
  }

  async click(element: Locator, button = 1): Promise<void> {
    await this.moveTo(element);
    this.screen.xdotool("click", `${button}`);
  }

  async grab(element: Locator): Promise<void> {
    await this.moveTo(element);
    this.screen.xdotool("mousedown", "1", "sleep", "0.05", "mousemove_relative", "12", "0");
  }

  release(): void {
    this.screen.xdotool("mouseup", "1");
  }
}
