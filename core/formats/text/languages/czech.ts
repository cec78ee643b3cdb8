// Czech without diacritics, as words are folded before they are stemmed.

export const CZECH_STOPWORDS =
  `a aby ale ani ano asi az bez bude budou by bych byl byla byli bylo byly byt ci co do ho i
  jak jaka jake jako jaky je jeho jej jeji jejich jen jeste ji jiz jsem jsi jsme jsou jste k kam kde kdo kdy kdyz ke kolik
  ktera ktere kteri kterou ktery ma mam mame maji me mezi mi mit mne moje mu muj muze na nad nam nebo nejsou neni nez o od
  po pod podle pokud pri pro proc proto protoze pred pres s se si sve svuj ta tak take tam tato te tedy ten tento tim to
  toho toto tu ty u uz v ve vsak z za ze`.split(/\s+/);

// Case endings, possessives and the commonest verb endings. The shortest stem wins, as the match starts earliest.
const ENDING =
  /(?<=^.{3,})(?:atech|etem|atum|ovych|ovymi|ujeme|ujete|ovala|ovali|ovalo|ovaly|ovani|ovat|oval|ujes|ujou|uje|uji|uju|ech|ich|eho|emi|emu|eti|iho|imi|imu|ach|ata|aty|ych|ama|ami|ove|ovi|ova|ovy|ymi|ala|ali|alo|aly|ila|ili|ilo|ily|em|im|um|at|it|al|il|am|ym|ou|[aeiouy])$/;

/** A light stemmer. It also undoes the changes that endings cause: `hrnek, hrnku`, `Praha, Praze`, `kocka, kocce`. */
export function czechStem(word: string): string {
  return word
    .replace(ENDING, "")
    .replace(/(?<=..[^aeiouy])e(?=[kcnl]$)/, "")
    .replace(/(?<=..)c$/, "k")
    .replace(/(?<=...)z$/, "h");
}
