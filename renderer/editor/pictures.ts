// Shows a picture below the link to it.
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import type { Line, Range } from "@codemirror/state";
import { linksIn } from "../../core/formats/links/find.ts";
import { isOrgFile } from "../../core/formats/org/file-names.ts";
import { attachmentUrl } from "../reading/attachment-url.ts";
import { isWeb, kindOf } from "../reading/file-kinds.ts";

class Picture extends WidgetType {
  readonly url: string;

  constructor(url: string) {
    super();
    this.url = url;
  }

  override eq(other: Picture): boolean {
    return other.url === this.url;
  }

  toDOM(view: EditorView): HTMLElement {
    const image = Object.assign(document.createElement("img"), { className: "picture", alt: "", src: this.url });
    image.addEventListener("load", () => view.requestMeasure());
    image.addEventListener("error", () => (image.hidden = true));
    return image;
  }
}

export function picturesIn({ text, to }: Line, file: string): Range<Decoration>[] {
  if (!/\.(?:png|jpe?g|gif|webp|avif|bmp|svg)/i.test(text)) return [];
  return linksIn(text, file).flatMap(({ target, label, embed, syntax, inert }) => {
    const isShown =
      !inert && (isOrgFile(file) ? label === null : embed) && !isWeb(target) && kindOf(target) === "picture";
    const url = attachmentUrl({ url: target, from: file, wiki: syntax === "wiki" });
    return isShown ? Decoration.widget({ widget: new Picture(url), side: 1 }).range(to) : [];
  });
}
