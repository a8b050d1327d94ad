// The light worker's messages, as crates/seat-light/src/lib.rs defines them.
export type Reader = "mini_lm" | "llama";

export interface Order {
  reader: Reader;
  passages: [id: string, passage: { text?: string; label?: string }][];
}

/** One of these is present. */
export interface LightEvent<Answer> {
  answered?: { id: number; answer: { Ok?: Answer; Err?: string }; is_outdated: boolean };
  outdated?: number;
  read?: Order;
  backlog?: { reader: Reader; backlog: { left: number } };
  crashed?: object;
  /** Of a trap. */
  details?: string;
}

/** Lens on the value categories, with the person's marks. */
export function valuesQuery(annotator: string, llama: boolean): object {
  const marks = { sentiment: true, emotions: true, arguments: true, topics: true };
  return {
    annotator,
    layer: "values",
    level: "categories",
    method: "lens",
    inputs: { minilm: true, llama, ...marks },
    scores_assisted: false,
  };
}
