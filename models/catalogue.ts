export type Role = "chat" | "embedder" | "ranker" | "speech";

export interface PublishedFile {
  readonly name: string;
  readonly bytes: number;
  readonly sha256: string;
}

export interface CatalogueModel {
  readonly name: string;
  readonly role: Role;
  readonly isDefault: boolean;
  /** An earlier release's default. Where it is installed, it serves until today's default is. */
  readonly wasDefault?: boolean;
  /** How it is offered to a user who still runs on the earlier default. */
  readonly upgrade?: { readonly title: string; readonly gain: string };
  /** One line for a person who is choosing. */
  readonly summary: string;
  readonly licence: string;
  readonly languages: string;
  readonly parameters: number;
  /** The memory that a computer should have, in GB. */
  readonly memoryGb: number;
  /** On huggingface.co. */
  readonly repository: string;
  readonly revision: string;
  /** The weights come first. Safetensors are converted to GGUF, with the help of the other files. */
  readonly files: readonly [PublishedFile, ...PublishedFile[]];
  /** The size of the installed GGUF. */
  readonly installedBytes: number;
  /** The passage length that an embedder was trained on, where that is less than its GGUF allows. */
  readonly passageTokens?: number;
  /** A ranker that was trained on questions with no answer too. The others only tell how relevant a text is. */
  readonly abstains?: boolean;
}

function file(name: string, bytes: number, sha256: string): PublishedFile {
  return { name, bytes, sha256 };
}

const SMOLLM2_TOKENIZER = [
  file("tokenizer.json", 2104556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
  file("tokenizer_config.json", 3764, "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"),
];

const WHISPER_SHARED = [
  file("tokenizer.json", 2480466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566"),
  file("preprocessor_config.json", 184990, "9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666"),
];

export const CATALOGUE: readonly CatalogueModel[] = [
  {
    name: "qwen3-4b",
    role: "chat",
    isDefault: true,
    summary: "Rephrases, distills and answers in many languages",
    licence: "Apache-2.0",
    languages: "multilingual",
    parameters: 4.0e9,
    memoryGb: 8,
    repository: "unsloth/Qwen3-4B-Instruct-2507-GGUF",
    revision: "a06e946bb6b655725eafa393f4a9745d460374c9",
    files: [
      file(
        "Qwen3-4B-Instruct-2507-Q4_K_M.gguf",
        2497281120,
        "3605803b982cb64aead44f6c1b2ae36e3acdb41d8e46c8a94c6533bc4c67e597",
      ),
    ],
    installedBytes: 2497281120,
  },
  {
    name: "gemma-4-e4b",
    role: "chat",
    isDefault: false,
    summary: "Larger and slower; the choice for Czech",
    licence: "Apache-2.0",
    languages: "multilingual",
    parameters: 8.0e9,
    memoryGb: 16,
    repository: "unsloth/gemma-4-E4B-it-GGUF",
    revision: "bfc15c382204943c3a8fff0c750b94ae2364d7a3",
    files: [
      file(
        "gemma-4-E4B-it-Q4_K_M.gguf",
        4977171584,
        "85a896a047553e842f25297ee5b031d64ff30147d9c4af17b1e4b394cd1fab87",
      ),
    ],
    installedBytes: 4977171584,
  },
  {
    name: "smollm3-3b",
    role: "chat",
    isDefault: false,
    summary: "Rephrases, distills and answers in six European languages",
    licence: "Apache-2.0",
    languages: "en, fr, es, de, it, pt",
    parameters: 3.075e9,
    memoryGb: 8,
    repository: "HuggingFaceTB/SmolLM3-3B",
    revision: "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    files: [
      file(
        "model-00001-of-00002.safetensors",
        4966315264,
        "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
      ),
      file(
        "model-00002-of-00002.safetensors",
        1183919744,
        "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
      ),
      file("config.json", 1915, "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1"),
      file("tokenizer.json", 17208819, "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005"),
      file("chat_template.jinja", 5572, "a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39"),
    ],
    installedBytes: 1869433920,
  },
  {
    name: "smollm2-1.7b",
    role: "chat",
    isDefault: false,
    summary: "Small: trims and quotes your own words",
    licence: "Apache-2.0",
    languages: "English",
    parameters: 1.7e9,
    memoryGb: 4,
    repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    revision: "31b70e2e869a7173562077fd711b654946d38674",
    files: [
      file("model.safetensors", 3422777952, "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8"),
      file("config.json", 908, "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea"),
      ...SMOLLM2_TOKENIZER,
    ],
    installedBytes: 1820414016,
  },
  {
    name: "smollm2-360m",
    role: "chat",
    isDefault: false,
    summary: "Smallest and fastest: trims and quotes your own words",
    licence: "Apache-2.0",
    languages: "English",
    parameters: 362e6,
    memoryGb: 2,
    repository: "HuggingFaceTB/SmolLM2-360M-Instruct",
    revision: "a10cc1512eabd3dde888204e902eca88bddb4951",
    files: [
      file("model.safetensors", 723674912, "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"),
      file("config.json", 846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"),
      ...SMOLLM2_TOKENIZER,
    ],
    installedBytes: 386404384,
  },
  {
    name: "granite-multilingual",
    role: "embedder",
    isDefault: true,
    upgrade: { title: "Better search by meaning", gain: "finds more notes from loosely worded questions" },
    summary: "Finds notes and sections by meaning",
    licence: "Apache-2.0",
    languages: "en, de, es, fr, ja, pt, ar, cs, it, ko, nl, zh",
    parameters: 278e6,
    memoryGb: 2,
    repository: "ibm-granite/granite-embedding-278m-multilingual",
    revision: "a9cb5338491faf32b73dd17b714a31821c021bbf",
    files: [
      file("model.safetensors", 556109872, "b522423ae15d1a6fd48c55ef4f599c0c2c0737603da94e4b4815760c2c06ebac"),
      file("config.json", 698, "1a0e6b783e85be5265ab4fa3a92b79c0d5fd733617fe3d3264411cf3e5d13c8e"),
      file("tokenizer.json", 9081351, "2a0d7366dd7780ea36cc42431dd74cd79289b783ab01acd33013fcc96865a8e9"),
      file("1_Pooling/config.json", 191, "d81961da36b56f4a1abfbf59a2469e1c49efa04b94a876908c48780894b0b307"),
    ],
    installedBytes: 303137248,
  },
  {
    name: "minilm-multilingual",
    role: "embedder",
    isDefault: false,
    wasDefault: true,
    summary: "Smaller and faster, but misses more loosely worded questions",
    licence: "Apache-2.0",
    languages: "multilingual",
    parameters: 118e6,
    memoryGb: 1,
    repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    files: [
      file("model.safetensors", 470641600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
      file("config.json", 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
      file("tokenizer.json", 9081518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
    ],
    installedBytes: 222453376,
    passageTokens: 128,
  },
  {
    name: "tinyroberta-squad2",
    role: "ranker",
    isDefault: true,
    abstains: true,
    upgrade: { title: "Better answers", gain: "answers more questions, from your logs too" },
    summary: "Finds the passage that answers a question, and tells when none does",
    licence: "CC-BY-4.0",
    languages: "English",
    parameters: 82e6,
    memoryGb: 1,
    repository: "deepset/tinyroberta-squad2",
    revision: "12b287c9df677e28b07f0a023850dba68c997dbf",
    files: [
      file("model.safetensors", 326133904, "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80"),
      file("config.json", 835, "7ce4cd7a367750fda5a31ac623632463a07f853fc65b1079c27ff4e8bb52ad67"),
      file("tokenizer.json", 1355881, "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd"),
    ],
    installedBytes: 99840416,
  },
  {
    name: "ms-marco-minilm",
    role: "ranker",
    isDefault: false,
    wasDefault: true,
    summary: "Smaller and faster, but answers only from facts and notes, not from logs",
    licence: "Apache-2.0",
    languages: "English",
    parameters: 23e6,
    memoryGb: 1,
    repository: "cross-encoder/ms-marco-MiniLM-L6-v2",
    revision: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    files: [
      file("model.safetensors", 90870598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"),
      file("config.json", 794, "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"),
      file("tokenizer.json", 711396, "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"),
    ],
    installedBytes: 70856512,
  },
  {
    name: "whisper-base",
    role: "speech",
    isDefault: true,
    summary: "Turns speech into text quickly; best in English",
    licence: "Apache-2.0",
    languages: "multilingual",
    parameters: 73e6,
    memoryGb: 1,
    repository: "openai/whisper-base",
    revision: "e37978b90ca9030d5170a5c07aadb050351a65bb",
    files: [
      file("model.safetensors", 290403936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
      file("config.json", 1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
      file("generation_config.json", 3807, "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4"),
      ...WHISPER_SHARED,
    ],
    installedBytes: 83143520,
  },
  {
    name: "whisper-small",
    role: "speech",
    isDefault: false,
    summary: "Slower; the choice for languages other than English",
    licence: "Apache-2.0",
    languages: "multilingual",
    parameters: 242e6,
    memoryGb: 2,
    repository: "openai/whisper-small",
    revision: "973afd24965f72e36ca33b3055d56a652f456b4d",
    files: [
      file("model.safetensors", 966995080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
      file("config.json", 1967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
      file("generation_config.json", 3868, "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53"),
      ...WHISPER_SHARED,
    ],
    installedBytes: 265842784,
  },
];

/** Thresholds on cosines are given in this embedder's range, and every other is calibrated to it. */
export const REFERENCE_EMBEDDER = "minilm-multilingual";

/** The chat models to offer, in this order, when a download is refused. */
export const SUBSTITUTE_CHAT_MODELS: readonly string[] = ["smollm3-3b", "smollm2-1.7b", "smollm2-360m"];

export function findModel(name: string): CatalogueModel | undefined {
  return CATALOGUE.find((model) => model.name === name.toLowerCase());
}

export function defaultModel(role: Role): CatalogueModel {
  const model = CATALOGUE.find((candidate) => candidate.role === role && candidate.isDefault);
  if (!model) throw new Error(`The catalogue has no default ${role}.`);
  return model;
}

export function downloadBytes(model: CatalogueModel): number {
  return model.files.reduce((sum, { bytes }) => sum + bytes, 0);
}
