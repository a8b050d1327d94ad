//! MiniLM and Llama on Burn: weights, tokenizers, kernels and sampling.
