// A title for a picture that was captured alone. The rest of its text stays in the cache, where search finds it.
import { extractText } from "../extraction/extract.ts";
import type { Reader } from "./reader.ts";

export const readPicture: Reader = async (memex, { name, file }, job) => {
  const { title, pages, remark } = await extractText(memex, file, job);
  return {
    text: title,
    literal: true,
    private: memex.privacy.hasPrivateTag(pages.join("\n")),
    ...(remark && { remark: `${name} ${remark}. It is kept as it is.` }),
  };
};
