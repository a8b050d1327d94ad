"""Write a small model with random weights, and with Llama 3's features and real vocabulary.

pip install gguf numpy && pip install --no-deps llama-models
llama3_stand_in.py llama_models/llama3/tokenizer.model TEMPLATE.jinja f16.gguf
llama-quantize f16.gguf q4_k_m.gguf Q4_K_M

llama.cpp's repository has Llama 3's chat templates in models/templates.
"""

import base64
import sys
from pathlib import Path

import gguf  # type: ignore[import, unused-ignore]
import numpy as np
from gguf_cases import byte_characters

WIDTH, HEAD_SIZE, LAYERS, THETA = 512, 128, 2, 500000.0
CONTROLS = {
    0: "begin_of_text",
    1: "end_of_text",
    6: "start_header_id",
    7: "end_header_id",
    8: "eom_id",
    9: "eot_id",
}


def vocabulary(path: Path) -> tuple[list[str], list[str]]:
    """The tokens, and every way of making one from two others, by rank."""
    characters = byte_characters()
    lines = path.read_text().splitlines()
    pieces = [base64.b64decode(line.split()[0]) for line in lines]
    tokens = ["".join(characters[byte] for byte in piece) for piece in pieces]
    ranks = {token: rank for rank, token in enumerate(tokens)}
    merges = sorted(
        (rank, ranks[token[:cut]], ranks[token[cut:]])
        for token, rank in ranks.items()
        for cut in range(1, len(token))
        if token[:cut] in ranks and token[cut:] in ranks
    )
    return tokens, [f"{tokens[left]} {tokens[right]}" for _, left, right in merges]


def main(vocabulary_path: str, template: str, target: str) -> None:
    tokens, merges = vocabulary(Path(vocabulary_path))
    controls = [f"<|{CONTROLS.get(n, f'reserved_{n}')}|>" for n in range(256)]
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(LAYERS)
    writer.add_context_length(131072)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(2 * WIDTH)
    writer.add_head_count(WIDTH // HEAD_SIZE)
    writer.add_head_count_kv(1)
    writer.add_rope_freq_base(THETA)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("llama-bpe")
    writer.add_token_list(tokens + controls)
    writer.add_token_types([1] * len(tokens) + [3] * len(controls))
    writer.add_token_merges(merges)
    writer.add_bos_token_id(128000)
    writer.add_eos_token_id(128009)
    writer.add_chat_template(Path(template).read_text())

    # Llama 3.1 slows the waves that turn less than four times in 8,192 positions, by up to 8.
    turns = 8192 / (2 * np.pi) * THETA ** -(np.arange(0, HEAD_SIZE, 2) / HEAD_SIZE)
    kept = np.clip((turns - 1) / 3, 0, 1)
    writer.add_tensor("rope_freqs.weight", (1 / ((1 - kept) / 8 + kept)).astype("<f4"))

    table, square = (len(tokens) + len(controls), WIDTH), (WIDTH, WIDTH)
    layer = {
        "attn_norm": (WIDTH,),
        "attn_q": square,
        "attn_k": (HEAD_SIZE, WIDTH),
        "attn_v": (HEAD_SIZE, WIDTH),
        "attn_output": square,
        "ffn_norm": (WIDTH,),
        "ffn_gate": (2 * WIDTH, WIDTH),
        "ffn_up": (2 * WIDTH, WIDTH),
        "ffn_down": (WIDTH, 2 * WIDTH),
    }
    shapes = {"token_embd": table, "output_norm": (WIDTH,), "output": table} | {
        f"blk.{n}.{part}": shape for n in range(LAYERS) for part, shape in layer.items()
    }
    random = np.random.default_rng(1)
    for name, shape in shapes.items():
        noise = random.standard_normal(shape, np.float32) / shape[-1] ** 0.5
        weights = 1 + noise if len(shape) == 1 else noise.astype("<f2")
        writer.add_tensor(f"{name}.weight", weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
