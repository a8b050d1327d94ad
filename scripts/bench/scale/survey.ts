// A made-up survey, and what coders who mostly agree make of it.
import { type Annotation, itemsOf, type ProjectFile } from "../../../tests/support/project-file.ts";
import { seededRandom } from "../random.ts";

const WORDS =
  `the wind farm near our village would bring work and cheaper power but birds need quiet
  fields één café wij willen schone energie voor onze kinderen zonder hoge kosten of lawaai in het
  landschap`.split(/\s+/);
const WORDS_IN_A_TEXT = 25;
/** Every hundredth text has it. */
export const RARE_WORD = "zeppelin";
/** How many labels an answer has at most. The default codebook has no topics, so none applies. */
const LABELS_GIVEN = { sentiment: 1, emotions: 2, topics: 1, values: 3 };
/** How often a coder picks the label that the text suggests. */
const ACCORD = 0.7;
const TIME = Date.UTC(2026, 0, 1);

export class Survey {
  private readonly random = seededRandom();

  table(texts: number): string {
    const rows = Array.from({ length: texts }, (_, row) => {
      const words = Array.from({ length: WORDS_IN_A_TEXT }, () => this.pick(WORDS));
      if (row % 100 === 0) words[WORDS_IN_A_TEXT - 1] = RARE_WORD;
      return `${row + 1},R_${row + 1},Town ${this.below(12)},${words.join(" ")}.\n`;
    });
    return `id,respondent,town,text\n${rows.join("")}`;
  }

  /** An assignment file as it comes back, with an answer in every layer of every text. */
  code(assignment: string): string {
    const file: ProjectFile = JSON.parse(assignment);
    const { annotators, labels, texts } = file.records;
    const [[coder]] = itemsOf(annotators);
    const layers = Object.entries(LABELS_GIVEN).map(([layer, most]) => {
      const inLayer = itemsOf(labels).filter(([, label]) => label.layer === layer && !label.parent);
      return { layer, most, ids: inLayer.map(([id]) => id) };
    });
    file.records.annotations = {};
    for (const text of Object.keys(texts)) {
      const span = { start: this.below(20), end: 30 + this.below(30) };
      const cells = { arguments: this.cell({ premises: [{ span }] }) };
      for (const { layer, most, ids } of layers) {
        const chosen = Array.from({ length: 1 + this.below(most) }, (_, place) => {
          const suggested = Number.parseInt(text.slice(4 * place, 4 * place + 4), 16) % ids.length;
          return this.random() < ACCORD ? ids[suggested] : this.pick(ids);
        });
        const answer = ids.length > 0 ? { labels: [...new Set(chosen)] } : "none_applies";
        Object.assign(cells, { [layer]: this.cell(answer) });
      }
      file.records.annotations[text] = { [coder]: cells };
    }
    return JSON.stringify(file);
  }

  private cell(answer: Annotation["answer"]) {
    const half = () =>
      this.below(2 ** 31)
        .toString(16)
        .padStart(8, "0");
    return { heads: [{ time: TIME, id: half() + half(), value: { answer } }] };
  }

  private pick(items: string[]): string {
    return items[this.below(items.length)];
  }

  private below(limit: number): number {
    return Math.floor(this.random() * limit);
  }
}
