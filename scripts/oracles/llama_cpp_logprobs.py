"""Print llama.cpp's log-probabilities for the prompts and tokens of the PyTorch fixture.

llama-quantize smollm2-135m-f16.gguf q4_0.gguf Q4_0
llama-server --model q4_0.gguf --port 8089
llama_cpp_logprobs.py 8089 > crates/seat-engine/tests/fixtures/llama-cpp-q4_0.jsonl
"""

import json
import sys
from pathlib import Path
from urllib.request import Request, urlopen

PYTORCH = (
    Path(__file__).parents[2] / "crates/seat-engine/tests/fixtures/smollm2-135m.jsonl"
)


def log_probabilities(port: int, prompt: list[int]) -> dict[int, float]:
    body = {"prompt": prompt, "n_predict": 1, "n_probs": 1000, "cache_prompt": False}
    request = Request(f"http://127.0.0.1:{port}/completion", json.dumps(body).encode())
    with urlopen(request) as response:
        top = json.load(response)["completion_probabilities"][0]["top_logprobs"]
    return {token["id"]: token["logprob"] for token in top}


def main(port: int) -> None:
    for line in PYTORCH.read_text().splitlines():
        case = json.loads(line)
        found = log_probabilities(port, case["tokens"])
        print(json.dumps([round(found[token], 4) for token in case["top_tokens"]]))


if __name__ == "__main__":
    main(int(sys.argv[1]))
