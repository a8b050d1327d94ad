// Writes a sparse GGUF file with a Llama 3 model's shapes, tensor types and size.
//
// Its layers are zeros, so they pass an embedding of ones through, and a few marked rows of the
// output matrix decide the answer. That matrix lies last: in the 8B file, wholly past 4 GiB.
import { closeSync, ftruncateSync, openSync, writeSync } from "node:fs";

export const SHAPES = {
  "llama-3.2-1b": { width: 2048, inner: 8192, layers: 16, heads: 32, isTied: true },
  "llama-3.2-3b": { width: 3072, inner: 8192, layers: 28, heads: 24, isTied: true },
  "llama-3.1-8b": { width: 4096, inner: 14336, layers: 32, heads: 32, isTied: false },
};
type Shape = (typeof SHAPES)[keyof typeof SHAPES];

const [TOKENS, MERGES, KV_HEADS] = [128_256, 280_147, 8];
/** The logits that follow the prompt. Every other token but its own has 0. */
export const MARKS = new Map([
  [0, 1],
  [40_001, 2],
  [90_002, 3],
  [TOKENS - 1, 4],
]);
export const PROMPT = "a";

/** GGUF's number, and the weights and bytes of a block. */
const TYPES = { F32: [0, 1, 4], Q4_K: [12, 256, 144], Q6_K: [14, 256, 210] };
type Tensor = [name: string, type: keyof typeof TYPES, columns: number, rows?: number];

const word = (number: number) => Buffer.from(Uint32Array.of(number).buffer);
const long = (number: number) => Buffer.from(BigUint64Array.of(BigInt(number)).buffer);
const float = (number: number) => Buffer.from(Float32Array.of(number).buffer);
const text = (string: string) =>
  Buffer.concat([long(Buffer.byteLength(string)), Buffer.from(string)]);
const list = (kind: number, items: Buffer[]) => [
  word(9),
  word(kind),
  long(items.length),
  Buffer.concat(items),
];

/** As many tokens and merges as Llama 3 has: the bytes, and then ever longer runs of letters. */
function vocabulary(): { tokens: string[]; merges: string[] } {
  let spare = 256;
  const isPlain = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  const bytes = Array.from({ length: 256 }, (_, byte) =>
    String.fromCharCode(isPlain(byte) ? byte : spare++),
  );
  const letters = [..."abcdef"];
  const runs = [...letters];
  for (let at = 0; runs.length < TOKENS; at++) runs.push(...letters.map((last) => runs[at] + last));
  const tokens = [...bytes, ...runs.slice(letters.length)].slice(0, TOKENS);
  const cuts = (token: string) =>
    [...token].slice(1).map((_, at) => `${token.slice(0, at + 1)} ${token.slice(at + 1)}`);
  return { tokens, merges: tokens.flatMap(cuts).slice(0, MERGES) };
}

/** Typed as llama.cpp's Q4_K_M types them. */
function tensors({ width, inner, layers, heads, isTied }: Shape): Tensor[] {
  const keys = (width / heads) * KV_HEADS;
  const layer = (index: number): Tensor[] => {
    const [first, last] = [Math.floor(layers / 8), Math.floor((7 * layers) / 8)];
    const finer = index < first || index >= last || (index - first) % 3 === 2 ? "Q6_K" : "Q4_K";
    const parts: Tensor[] = [
      ["attn_norm", "F32", width],
      ["attn_q", "Q4_K", width, width],
      ["attn_k", "Q4_K", width, keys],
      ["attn_v", finer, width, keys],
      ["attn_output", "Q4_K", width, width],
      ["ffn_norm", "F32", width],
      ["ffn_gate", "Q4_K", width, inner],
      ["ffn_up", "Q4_K", width, inner],
      ["ffn_down", finer, inner, width],
    ];
    return parts.map(([part, ...rest]) => [`blk.${index}.${part}`, ...rest]);
  };
  return [
    ["rope_freqs", "F32", width / heads / 2],
    ...(isTied ? [] : [["token_embd", "Q4_K", width, TOKENS] satisfies Tensor]),
    ...Array.from({ length: layers }, (_, index) => layer(index)).flat(),
    ["output_norm", "F32", width],
    [isTied ? "token_embd" : "output", "Q6_K", width, TOKENS],
  ];
}

function metadata(shape: Shape): Buffer[][] {
  const { tokens, merges } = vocabulary();
  return Object.entries({
    "general.architecture": [word(8), text("llama")],
    "llama.block_count": [word(4), word(shape.layers)],
    "llama.context_length": [word(4), word(131_072)],
    "llama.embedding_length": [word(4), word(shape.width)],
    "llama.feed_forward_length": [word(4), word(shape.inner)],
    "llama.attention.head_count": [word(4), word(shape.heads)],
    "llama.attention.head_count_kv": [word(4), word(KV_HEADS)],
    "llama.attention.layer_norm_rms_epsilon": [word(6), float(1e-5)],
    "llama.rope.freq_base": [word(6), float(500_000)],
    "tokenizer.ggml.model": [word(8), text("gpt2")],
    "tokenizer.ggml.pre": [word(8), text("llama-bpe")],
    "tokenizer.ggml.tokens": list(8, tokens.map(text)),
    "tokenizer.ggml.token_type": list(5, Array(TOKENS).fill(word(1))),
    "tokenizer.ggml.merges": list(8, merges.map(text)),
  }).map(([key, value]) => [text(key), ...value]);
}

/** 256 weights of `sum / 256` each: levels of -32, with negative scales, times 2⁻¹⁴. */
function q6Block(sum: number): Buffer {
  return Buffer.concat([Buffer.alloc(192), Buffer.alloc(16, -2 * sum), Buffer.of(0, 4)]);
}

const Q4_ONES = Buffer.concat([
  Buffer.of(0, 0x3c, 0, 0),
  Buffer.alloc(12, 1),
  Buffer.alloc(128, 0x11),
]);

/** Returns the file's size, and where its output matrix starts. */
export function writeStandIn(path: string, shape: Shape): { bytes: number; output_at: number } {
  let end = 0;
  const placed = tensors(shape).map(([name, type, columns, rows]) => {
    const [number, weights, bytes] = TYPES[type];
    const [offset, rowBytes] = [end, (columns / weights) * bytes];
    end += rowBytes * (rows ?? 1);
    const sides = (rows ? [columns, rows] : [columns]).map(long);
    const entry = [
      text(`${name}.weight`),
      word(sides.length),
      ...sides,
      word(number),
      long(offset),
    ];
    return { name, type, offset, rowBytes, entry };
  });
  const values = metadata(shape);
  const counts = [Buffer.from("GGUF"), word(3), long(placed.length), long(values.length)];
  const header = Buffer.concat([counts, ...values, ...placed.map(({ entry }) => entry)].flat());
  const start = Math.ceil(header.length / 32) * 32;

  const file = openSync(path, "w");
  const write = (bytes: Buffer, at: number) => writeSync(file, bytes, 0, bytes.length, start + at);
  write(header, -start);
  for (const { name, type, offset, rowBytes } of placed) {
    if (type === "F32") write(Buffer.alloc(rowBytes, float(1)), offset);
    if (name === "token_embd") {
      const row = Buffer.alloc(rowBytes, type === "Q4_K" ? Q4_ONES : q6Block(63));
      write(row, offset + PROMPT.charCodeAt(0) * rowBytes);
    }
  }
  const output = placed[placed.length - 1];
  for (const [token, logit] of MARKS)
    write(q6Block(logit), output.offset + token * output.rowBytes);
  ftruncateSync(file, start + end);
  closeSync(file);
  return { bytes: start + end, output_at: start + output.offset };
}
