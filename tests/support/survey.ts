// An invented survey in Dutch and English, as Qualtrics exports it.
import { type File, fileOf } from "./app.ts";

export const QUESTIONS = { Q1: "What do you think of the wind park?", Q2: "Anything else?" };

export interface SurveyAnswer {
  respondent: string;
  question: string;
  text: string;
  /** Counts the answers from 0. */
  number: number;
}

const OPINIONS = [
  "Wind is free 🌬️, so build more.",
  "Zonnepanelen op élk dak; géén molens in het weiland.",
  'They promised us "no noise".\nAsk the village first.',
  "- te duur\n- te hoog",
  "Mijn rekening;=1+1 keer zo hoog",
  "geen",
  "Only if the profits stay here.",
];

/** Every fifth respondent leaves the second question empty. */
export function answersOf(respondents: number): SurveyAnswer[] {
  return Array.from({ length: respondents }, (_, row) =>
    Object.keys(QUESTIONS)
      .slice(0, row % 5 === 4 ? 1 : 2)
      .map((question) => ({ respondent: `R_${String(row).padStart(4, "0")}`, question })),
  )
    .flat()
    .map((answer, number) => ({ ...answer, number, text: OPINIONS[number % OPINIONS.length] }));
}

export function qualtricsExport(answers: SurveyAnswer[]): File {
  const columns = [
    ["IPAddress", "IP Address", "ipAddress"],
    ["ResponseId", "Response ID", "_recordId"],
    ["RecipientEmail", "Recipient Email", "recipientEmail"],
    ["UserLanguage", "User Language", "userLanguage"],
    ["Q1", QUESTIONS.Q1, "QID1_TEXT"],
    ["Q2", QUESTIONS.Q2, "QID2_TEXT"],
  ];
  const rows = [
    columns.map(([name]) => name),
    columns.map(([, wording]) => wording),
    columns.map(([, , id]) => JSON.stringify({ ImportId: id })),
    ...[...new Set(answers.map(({ respondent }) => respondent))].map((id, row) => {
      const [first, second] = answers.filter(({ respondent }) => respondent === id);
      const language = row % 2 ? "NL" : "EN";
      return [`192.0.2.${row}`, id, `${row}@example.org`, language, first.text, second?.text ?? ""];
    }),
  ];
  const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
  return fileOf("Wind park.csv", rows.map((row) => `${row.map(quoted).join(",")}\r\n`).join(""));
}
