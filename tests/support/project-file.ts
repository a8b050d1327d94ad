// The parts of a project file that tests and benchmarks look into.
export interface Register<Value> {
  heads: { time: number; id: string; value: Value }[];
  ancestors?: string[];
}

export type Roster<Item> = Record<
  string,
  { present: { position: number; revisions: Register<Item> } }
>;

export interface Annotation {
  answer: { labels: string[] } | { premises: object[] } | string;
  suggestion_shown?: boolean;
}

export interface Records {
  labels: Roster<{ layer: string; name: string; parent?: string }>;
  annotators: Roster<{ name: string }>;
  texts: Roster<{ content: string }>;
  /** By text, annotator and layer. */
  annotations: Record<string, Record<string, Record<string, Register<Annotation>>>>;
}

export interface ProjectFile {
  id: string;
  records: Records;
}

/** Each id with its item, in the project's order. */
export function itemsOf<Item>(roster: Roster<Item>): [string, Item][] {
  return Object.entries(roster)
    .toSorted(([, a], [, b]) => a.present.position - b.present.position)
    .map(([id, { present }]) => [id, present.revisions.heads[0].value]);
}
