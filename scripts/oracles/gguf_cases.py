"""Print recipes for tiny GGUF files with Llama 3's features, and llama.cpp's answers on them.

gguf_cases.py > crates/seat-engine/tests/fixtures/gguf_cases.jsonl

It needs the `gguf` package. A recipe is the file's header, and for each tensor two masks that turn
seeded bytes into sane weights. llama.cpp gets those weights in F32, as `gguf` unpacks them, since
on packed ones it rounds activations to eight bits.
"""

import json
import tempfile
from itertools import cycle
from pathlib import Path
from typing import Any

import gguf  # type: ignore[import, unused-ignore]
import numpy as np
from llama_server import serve
from numpy.typing import NDArray

WIDTH = 256
TEXT = "the 1234 théières, then the 🚀 there " * 6 + "<|eot_id|>"
CONTROLS = ["<|begin_of_text|>", "<|end_of_text|>", "<|eom_id|>", "<|eot_id|>"]
MERGES = ["t h", "th e", "1 2", "12 3", "3 4", "Ġ the"]
# No merge leads to it, so only `ignore_merges` finds it.
WHOLE_WORD = "Ġthere"
TEMPLATE = "{{ bos_token }}{{ date_string }}{{ messages[0].content | trim }}<|eot_id|>"

# Where a piece has numbers in f16, and how large each is to be.
FACTORS = {
    "Q4_0": {0: 0.012},
    "Q4_1": {0: 0.012, 2: -0.09},
    "Q5_0": {0: 0.006},
    "Q5_1": {0: 0.006, 2: -0.093},
    "Q8_0": {0: 0.0008},
    "Q4_K": {0: 0.0002, 2: 0.0015},
    "Q5_K": {0: 0.0001, 2: 0.00155},
    "Q6_K": {208: 0.00004},
}
# The bits of a float that are random, and those that make it about 1/16.
FLOATS = {
    "F32": (0x807FFFFF, 0x3D000000),
    "F16": (0x83FF, 0x2800),
    "BF16": (0x807F, 0x3D00),
}
NEAR_ONE = (0x007FFFFF, 0x3F800000)
FROM_TWO_TO_EIGHT = (0x00FFFFFF, 0x40000000)

Tensor = tuple[str, str, tuple[int, ...], tuple[int, int] | None]


def masks(kind: str, bits: tuple[int, int] | None) -> tuple[bytes, bytes]:
    size = gguf.GGML_QUANT_SIZES[gguf.GGMLQuantizationType[kind]][1]
    if kind in FLOATS:
        kept, added = bits or FLOATS[kind]
        return kept.to_bytes(size, "little"), added.to_bytes(size, "little")
    keep, add = bytearray(b"\xff" * size), bytearray(size)
    for at, factor in FACTORS[kind].items():
        keep[at : at + 2] = b"\x0f\x00"
        add[at : at + 2] = np.float16(factor).tobytes()
    return bytes(keep), bytes(add)


def seeded_bytes(seed: int, count: int) -> NDArray[np.uint8]:
    """The test has the same formula."""
    mixed = (np.arange(count, dtype=np.uint32) + (seed << 20)) * np.uint32(0x9E3779B1)
    mixed = (mixed ^ (mixed >> 15)) * np.uint32(0x85EBCA77)
    return (mixed >> 24).astype(np.uint8)


def byte_characters() -> dict[int, str]:
    """How byte-level tokenizers spell each byte."""
    plain = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in plain]
    return dict(zip(plain + others, map(chr, [*plain, *range(256, 324)])))


def vocabulary() -> list[str]:
    merged = [merge.replace(" ", "") for merge in MERGES]
    return [*byte_characters().values(), *merged, WHOLE_WORD, *CONTROLS]


def tensors(head_size: int, is_tied: bool, kinds: list[str]) -> list[Tensor]:
    kind, table = cycle(kinds), (len(vocabulary()), WIDTH)
    found: list[Tensor] = [
        ("rope_freqs", "F32", (head_size // 2,), FROM_TWO_TO_EIGHT),
        ("token_embd", next(kind), table, None),
        ("output_norm", "F32", (WIDTH,), NEAR_ONE),
    ]
    if not is_tied:
        found.append(("output", next(kind), table, None))
    for layer in range(2):
        keys, feed_forward = next(kind), next(kind)
        for part, part_kind, shape in [
            ("attn_q", keys, (WIDTH, WIDTH)),
            ("attn_k", keys, (head_size, WIDTH)),
            ("attn_v", next(kind), (head_size, WIDTH)),
            ("attn_output", next(kind), (WIDTH, WIDTH)),
            ("ffn_gate", feed_forward, (2 * WIDTH, WIDTH)),
            ("ffn_up", feed_forward if layer else next(kind), (2 * WIDTH, WIDTH)),
            ("ffn_down", next(kind), (WIDTH, 2 * WIDTH)),
        ]:
            found.append((f"blk.{layer}.{part}", part_kind, shape, None))
        for norm in ["attn_norm", "ffn_norm"]:
            found.append((f"blk.{layer}.{norm}", "F32", (WIDTH,), NEAR_ONE))
    return found


def begin(path: Path, head_size: int) -> Any:
    writer, tokens = gguf.GGUFWriter(path, "llama"), vocabulary()
    writer.add_block_count(2)
    writer.add_context_length(131072)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(2 * WIDTH)
    writer.add_head_count(WIDTH // head_size)
    writer.add_head_count_kv(1)
    writer.add_rope_freq_base(500000.0)
    writer.add_rope_dimension_count(head_size)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("llama-bpe")
    writer.add_token_list(tokens)
    writer.add_token_types([3 if token in CONTROLS else 1 for token in tokens])
    writer.add_token_merges(MERGES)
    writer.add_bos_token_id(tokens.index(CONTROLS[0]))
    writer.add_eos_token_id(tokens.index(CONTROLS[-1]))
    writer.add_chat_template(TEMPLATE)
    return writer


def case(folder: Path, head_size: int, is_tied: bool, kinds: list[str]) -> object:
    packed, unpacked = folder / "packed.gguf", folder / "unpacked.gguf"
    writers = [begin(path, head_size) for path in (packed, unpacked)]
    recipes, data_size = [], 0
    for seed, (name, kind, shape, bits) in enumerate(
        tensors(head_size, is_tied, kinds)
    ):
        encoding = gguf.GGMLQuantizationType[kind]
        keep, add = masks(kind, bits)
        byte_shape = gguf.quant_shape_to_byte_shape(shape, encoding)
        pieces = seeded_bytes(seed, int(np.prod(byte_shape))).reshape(-1, len(keep))
        pieces = pieces & np.frombuffer(keep, np.uint8) | np.frombuffer(add, np.uint8)
        data = pieces.reshape(byte_shape)
        writers[0].add_tensor(f"{name}.weight", data, raw_dtype=encoding)
        writers[1].add_tensor(f"{name}.weight", gguf.dequantize(data, encoding))
        recipes.append({"bytes": data.size, "keep": keep.hex(), "add": add.hex()})
        data_size += data.size + -data.size % 32
    for writer in writers:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
    with serve(unpacked) as server:
        tokens = server.tokens(TEXT)
        chat_tokens = server.chat_tokens("the end")
        likeliest = server.likeliest(tokens, 20)
    return {
        "header": packed.read_bytes()[:-data_size].hex(),
        "tensors": recipes,
        "text": TEXT,
        "tokens": tokens,
        "chat_tokens": chat_tokens,
        "likeliest": [[token, round(value, 5)] for token, value in likeliest.items()],
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        small = ["Q4_0", "Q4_1", "Q5_0", "Q5_1", "Q8_0", *FLOATS]
        print(json.dumps(case(Path(temporary), 64, True, ["Q6_K", *small])))
        print(json.dumps(case(Path(temporary), 128, False, ["Q4_K", "Q6_K", "Q5_K"])))
