"""Asks llama.cpp's server, which must be on PATH, about a GGUF file."""

import json
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener


@dataclass
class Server:
    port: int

    def ask(self, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        url = f"http://127.0.0.1:{self.port}/{path}"
        with build_opener(ProxyHandler({})).open(url, data) as response:
            return json.load(response)

    def tokens(self, text: str) -> list[int]:
        """With the opening token, and with control tokens in `text` spelled out."""
        body = {"content": text, "add_special": True, "parse_special": False}
        return list(self.ask("tokenize", body)["tokens"])

    def chat_tokens(self, text: str) -> list[int]:
        turn = {
            "messages": [{"role": "user", "content": text}],
            "chat_template_kwargs": {"date_string": "26 Jul 2024"},
        }
        prompt = self.ask("apply-template", turn)["prompt"]
        body = {"content": prompt, "add_special": True, "parse_special": True}
        return list(self.ask("tokenize", body)["tokens"])

    def likeliest(self, prompt: list[int], count: int) -> dict[int, float]:
        """The log-probabilities of the likeliest next tokens."""
        body = {"prompt": prompt, "cache_prompt": False}
        # The server holds back a token that is only part of a character.
        body |= {"n_probs": count, "n_predict": 1, "grammar": 'root ::= "a"'}
        top = self.ask("completion", body)["completion_probabilities"][0]
        return {token["id"]: token["logprob"] for token in top["top_logprobs"]}


@contextmanager
def serve(model: Path) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        server = Server(free.getsockname()[1])
    exact = ["--cache-type-k", "f32", "--cache-type-v", "f32", "--flash-attn", "off"]
    small = ["--threads", "1", "--parallel", "1", "--ctx-size", "1024", "--no-warmup"]
    command = [
        "llama-server",
        "--model",
        str(model),
        "--jinja",
        "--port",
        str(server.port),
    ]
    with subprocess.Popen(
        command + exact + small, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            while not is_ready(server):
                if process.poll() is not None:
                    raise SystemExit(f"llama-server cannot load {model}")
                time.sleep(0.2)
            yield server
        finally:
            process.terminate()


def is_ready(server: Server) -> bool:
    try:
        return bool(server.ask("health")["status"] == "ok")
    except OSError:
        return False
