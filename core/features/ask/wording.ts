import { GROUP_TITLES } from "../../notes/tasks/groups.ts";

const ENGLISH = {
  notCovered: "That is not in your notes.",
  noModel: "No chat model is chosen, so Memex cannot answer.",
  closest: "These passages come closest.",
  noTasks: "Your agenda has nothing of that kind.",
  onTopic: "In your notes:",
  more: "… and more",
  facts: "facts",
  ...GROUP_TITLES,
  open: "Open",
  deadline: "due",
};

export type Wording = typeof ENGLISH;

const TRANSLATED: Readonly<Record<string, Partial<Wording>>> = {
  cs: {
    notCovered: "To ve vašich poznámkách není.",
    noModel: "Není vybrán žádný chatovací model, takže Memex nemůže odpovědět.",
    closest: "Nejblíže jsou tyto úryvky.",
    noTasks: "Nic takového v agendě nemáte.",
    onTopic: "Ve vašich poznámkách:",
    more: "… a další",
    facts: "záznamy",
    overdue: "Po termínu",
    today: "Dnes",
    next: "Na řadě",
    upcoming: "Brzy",
    waiting: "Čeká",
    stuck: "Zaseknuté projekty",
    review: "Ke kontrole",
    open: "Otevřené",
    deadline: "termín",
  },
  de: {
    notCovered: "Das steht nicht in Ihren Notizen.",
    noModel: "Es ist kein Chat-Modell gewählt, daher kann Memex nicht antworten.",
    closest: "Diese Stellen passen am besten.",
    noTasks: "In Ihrer Agenda steht nichts dergleichen.",
    onTopic: "In Ihren Notizen:",
    more: "… und weitere",
    facts: "Fakten",
    overdue: "Überfällig",
    today: "Heute",
    next: "Als Nächstes",
    upcoming: "Demnächst",
    waiting: "Wartet",
    stuck: "Stockende Projekte",
    review: "Zu prüfen",
    open: "Offen",
    deadline: "fällig",
  },
  es: { notCovered: "Eso no está en tus notas." },
  fr: { notCovered: "Cela ne figure pas dans vos notes." },
  it: { notCovered: "Questo non è nei tuoi appunti." },
  nl: { notCovered: "Dat staat niet in je notities." },
  pl: { notCovered: "Tego nie ma w Twoich notatkach." },
  pt: { notCovered: "Isso não está nas suas notas." },
  ro: { notCovered: "Asta nu se află în notițele tale." },
  ru: { notCovered: "В ваших заметках этого нет." },
  sk: { notCovered: "To vo vašich poznámkach nie je." },
  uk: { notCovered: "У ваших нотатках цього немає." },
  ja: { notCovered: "それはノートにありません。" },
  zh: { notCovered: "你的笔记里没有这方面的内容。" },
};

/** Ask's own sentences in a question's language, or else in English. */
export function wordingFor(language: string | null): Wording {
  return { ...ENGLISH, ...TRANSLATED[language ?? "en"] };
}
