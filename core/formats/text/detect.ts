import { fold, wordSet, wordsOf } from "./words.ts";

/** Each language's commonest words, folded, and the letters and endings that give it away. */
const LANGUAGES: Readonly<Record<string, { readonly words: ReadonlySet<string>; readonly signs: RegExp }>> = {
  en: {
    words: wordSet(`the a an and or but of to in on at by for with from is are was were be been it its it's this that
      these those i you he she we they my your his her our their me not no don't doesn't can't have has had do does did
      will would should can if then than when what which who how so as about after before into out up off just more
      only every also there because need needs get gets one all very too over per instead use new`),
    signs: /[a-z]{2}(?:ing|ly|ness|ght|ould)$|^(?:wh|th)[a-z]{2}/,
  },
  cs: {
    words:
      wordSet(`a i v ve na se si je jsou jsem jsi jsme byl byla bylo byly byt bude by bych to ten ta ty te tu tom toho
      tak ze z s do o od po pro pri pred za k ke u ale nebo ani aby kdyz jak jako co kdo kde kdy ktery ktera ktere kteri
      neni ne jo no uz jeste jen jenom taky take ma mam maji mi me mu nam jeho jeji jejich sve musi musim muze lze
      protoze pak potom vzdy vzdycky nikdy asi prej pry vsak mezi podle bez pres az nez tady tam dnes zitra vcera hodin
      minut roku let kazdy kazde kazdou treba proste takze moc vic vice jinak staci koupit zavolat mimochodem hele zase fakt vlastne`),
    signs:
      /[ěřůčšžťďň]|[a-z]{2}(?:uje|uji|ovat|eho|emu|ych|ymi|ovy|ova|ove|ovou|nout|ejsi|sky|cky|[aeo]ni|ost|osti)$|^(?:nej|vz|zp|zk|zv|kt)/,
  },
  sk: {
    words: wordSet(`a v vo na sa si je su som sme bol bola bolo byt bude by to ten ta tak ze z zo s so do o od po pre
      pri pred za k ale alebo aby ked ako co kto kde ktory ktora ktore nie uz este len iba tiez aj ma mam pretoze vsak`),
    signs: /[ľĺŕ]/,
  },
  pl: {
    words: wordSet(`a i w we na sie jest sa byl byla to ten ta tak ze z do o od po dla przy przed za ale lub albo czy
      jak co kto gdzie ktory ktora ktore nie juz jeszcze tylko tez oraz przez bardzo trzeba`),
    signs: /[ąęłńśźż]/,
  },
  de: {
    words:
      wordSet(`der die das den dem des ein eine einen einem einer und oder aber ist sind war waren wird werden wurde
      hat haben habe ich du er sie es wir man nicht kein keine mit von zu zum zur auf fur an am im in aus bei nach vor
      uber um als wie wenn dass auch noch nur schon sehr sich muss kann immer mehr was wer wo welche mein meine also`),
    signs: /[ßäöü]|[a-z]{2}(?:ung|ungen|keit|heit|lich|isch)$/,
  },
  es: {
    words: wordSet(`el la los las un una unos y o pero de del en a al con por para sin es son era fue esta estan hay que
      se no si lo le me mi su sus yo como cuando donde cual quien muy mas ya tambien porque este esto cada tiene hasta`),
    signs: /ñ|[a-z]{2}(?:ción|cion|ciones|dad|ado|ados|ando)$/,
  },
  fr: {
    words: wordSet(`le la les un une des du de et ou mais est sont etait a ont dans en sur pour par avec sans au aux que
      qui ne pas plus je tu il elle on nous vous ils ce cette ces c'est se sa son mon ma mes tres aussi comme quand faut`),
    signs: /[œèêùû]|^(?:[ldjn]|qu)['’]|[a-z](?:eaux?|eux|ait)$/,
  },
  it: {
    words: wordSet(`il lo la i gli le un una e o ma di del della dei in a al alla da con per su che non si sono era ha
      ho come quando dove piu anche questo questa nel nella molto perche ogni`),
    signs: /[ìò]|[a-z]{2}(?:zione|zioni|aggio)$/,
  },
  pt: {
    words: wordSet(`o a os as um uma e ou mas de do da dos das em no na nos com por para sem que nao se sao foi tem eu
      ele ela como quando onde mais muito tambem porque isso ao pelo pela`),
    signs: /[ãõ]/,
  },
  ro: {
    words:
      wordSet(`si sau dar de la in din pe cu pentru prin fara un o unei unui este sunt era fost a au al ale ca sa se
      nu ce care cine cand unde cum mai foarte acest aceasta lui lor cel cea dupa trebuie fiecare`),
    signs: /[ășțşţ]|^î|[a-z]{2}(?:ului|ilor|elor)$/,
  },
  nl: {
    words: wordSet(`de het een en of maar van in op te met voor aan bij uit is zijn was wordt heeft ik je hij ze we niet
      geen dat die dit er ook nog als dan naar om moet`),
    signs: /ij[a-z]|[a-z]{2}heid$/,
  },
};

const SCRIPTS: readonly (readonly [string, RegExp])[] = [
  ["zh", /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu],
  ["ko", /\p{sc=Hangul}/gu],
  ["ru", /\p{sc=Cyrillic}/gu],
  ["el", /\p{sc=Greek}/gu],
  ["ar", /\p{sc=Arabic}/gu],
  ["he", /\p{sc=Hebrew}/gu],
  ["hi", /\p{sc=Devanagari}/gu],
  ["th", /\p{sc=Thai}/gu],
];

const SAMPLE = 4000;

function byScript(text: string): string | null {
  const latin = text.match(/\p{sc=Latin}/gu)?.length ?? 0;
  for (const [language, letters] of SCRIPTS) {
    // Notes in any script borrow Latin names and commands, and one Han character is worth a few letters.
    if ((text.match(letters)?.length ?? 0) * (language === "zh" ? 5 : 2) <= latin) continue;
    if (language === "zh" && /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text)) return "ja";
    return language === "ru" && /[іїєґ]/i.test(text) ? "uk" : language;
  }
  return null;
}

/** A text's language as an ISO 639-1 code; null when there is too little to tell. Czech needs no diacritics. */
export function detectLanguage(text: string): string | null {
  const prose = text.slice(0, SAMPLE).replaceAll(/`[^`\n]*`|https?:\/\/\S+/g, " ");
  const script = byScript(prose);
  if (script) return script;
  const scores = new Map<string, number>();
  const languages = Object.entries(LANGUAGES);
  for (const word of wordsOf(prose.normalize("NFC"))) {
    const folded = fold(word);
    const users = languages.filter(([, { words }]) => words.has(folded));
    for (const [name] of users) scores.set(name, (scores.get(name) ?? 0) + 1 / Math.sqrt(users.length));
    // A capital may be a foreign name.
    const weight = word === word.toLowerCase() ? 0.6 : 0.3;
    for (const [name, { signs }] of languages) {
      if (signs.test(word.toLowerCase())) scores.set(name, (scores.get(name) ?? 0) + weight);
    }
  }
  // Slovak shares most small words with Czech, so it must win by words of its own.
  if ((scores.get("sk") ?? 0) <= (scores.get("cs") ?? 0)) scores.delete("sk");
  const [best, second] = [...scores].sort((a, b) => b[1] - a[1]);
  return best && best[1] >= 1 && best[1] - (second?.[1] ?? 0) >= 0.5 ? best[0] : null;
}

/** Whether a folded word only holds a sentence together, in the given language or (for null) in English. */
export function isFunctionWord(word: string, language: string | null): boolean {
  return LANGUAGES[language ?? "en"]?.words.has(word) ?? false;
}
