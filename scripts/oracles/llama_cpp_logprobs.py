"""Print llama.cpp's log-probabilities for the prompts and tokens of the PyTorch fixture.

llama-quantize smollm2-135m-f16.gguf q4_0.gguf Q4_0
llama_cpp_logprobs.py q4_0.gguf > crates/seat-engine/tests/fixtures/llama-cpp-q4_0.jsonl
"""

import json
import sys
from pathlib import Path

from llama_server import serve

PYTORCH = (
    Path(__file__).parents[2] / "crates/seat-engine/tests/fixtures/smollm2-135m.jsonl"
)


def main(model: Path) -> None:
    with serve(model) as server:
        for line in PYTORCH.read_text().splitlines():
            case = json.loads(line)
            found = server.likeliest(case["tokens"], 1000)
            print(json.dumps([round(found[token], 4) for token in case["top_tokens"]]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
