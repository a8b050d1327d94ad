// A made-up project. Each text has a few hidden traits, which its readings and its labels follow.
import { type Annotation, itemsOf, type Records } from "../../tests/support/project-file.ts";
import { seededRandom } from "./random.ts";

const TRAITS = 12;
/** How many labels an answer has in each layer. */
const LABELS_GIVEN = { sentiment: 1, emotions: 2, topics: 1, values: 3 };

/** Seeded, so that every run measures the same project. */
export class Synthetic {
  private readonly uniform = seededRandom();
  private lastId = 0;
  private readonly traits = new Map<string, number[]>();
  private readonly loadings = new Map<string, number[]>();
  /** The loadings of each feature, by the size of the reading. */
  private readonly features: Record<number, number[][]> = {};
  readonly records: Records;
  readonly annotator: string;
  readonly texts: string[];

  /** Takes the codebook and the first annotator of `model`. */
  constructor(model: Records, labelled: number, unlabelled: number) {
    this.annotator = itemsOf(model.annotators)[0][0];
    this.records = { ...model, texts: {}, annotations: {} };
    this.texts = Array.from({ length: labelled + unlabelled }, (_, position) => {
      const id = this.newId();
      const content = `Answer ${position}: ${"one sentence of an ordinary length. ".repeat(5)}`;
      this.records.texts[id] = { present: { position, revisions: this.register({ content }) } };
      return id;
    });
    for (const text of this.texts.slice(0, labelled)) {
      const premises = [{ span: { start: 0, end: 30 } }];
      const cells = { arguments: this.register<Annotation>({ answer: { premises } }) };
      for (const layer of ["sentiment", "emotions", "topics", "values"] as const) {
        Object.assign(cells, { [layer]: this.answer(text, layer) });
      }
      this.records.annotations[text] = { [this.annotator]: cells };
    }
  }

  /** The edit that gives an unlabelled text its values. */
  annotate(text: string): Partial<Records> {
    return {
      annotations: { [text]: { [this.annotator]: { values: this.answer(text, "values") } } },
    };
  }

  reading(words: string, size: number): number[] {
    const traits = this.drawn(this.traits, words);
    this.features[size] ??= Array.from({ length: size }, () => this.draw());
    return this.features[size].map((loadings) => this.observe(traits, loadings));
  }

  private answer(text: string, layer: keyof typeof LABELS_GIVEN) {
    const { content } = this.records.texts[text].present.revisions.heads[0].value;
    const traits = this.drawn(this.traits, content);
    const labels = itemsOf(this.records.labels)
      .filter(([, label]) => label.layer === layer && !label.parent)
      .map(([id]) => ({ id, fit: this.observe(traits, this.drawn(this.loadings, id)) }))
      .toSorted((a, b) => b.fit - a.fit)
      .slice(0, LABELS_GIVEN[layer])
      .map(({ id }) => id);
    return this.register<Annotation>({ answer: { labels } });
  }

  /** A fixed mixture of the traits, with noise. */
  private observe(traits: number[], loadings: number[]): number {
    return traits.reduce((sum, trait, at) => sum + trait * loadings[at], 2 * this.random());
  }

  private drawn(known: Map<string, number[]>, key: string): number[] {
    const numbers = known.get(key) ?? this.draw();
    known.set(key, numbers);
    return numbers;
  }

  private draw(): number[] {
    return Array.from({ length: TRAITS }, () => this.random());
  }

  private register<Value>(value: Value) {
    return { heads: [{ time: 0, id: this.newId(), value }] };
  }

  private newId(): string {
    return (++this.lastId).toString(16).padStart(16, "0");
  }

  /** From −1 to 1. */
  private random(): number {
    return 2 * this.uniform() - 1;
  }
}
