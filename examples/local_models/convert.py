"""Downloads a SmolLM2 model and rewrites it as GGUF, the format that llama.cpp reads, with 8-bit weights."""

import json
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  Importing it teaches NumPy bfloat16, in which the weights are published.
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

QUANTISATION = gguf.GGMLQuantizationType.Q8_0

_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]


def download(model: str) -> Path:
    """The folder is named after the revision that it holds."""
    return Path(snapshot_download(model, allow_patterns=_FILES))


def convert(download: Path, target: Path) -> None:
    config, tokeniser, chat = (json.loads((download / name).read_bytes()) for name in _FILES[:3])
    draft = target.with_suffix(".draft")
    writer = gguf.GGUFWriter(draft, arch="llama")
    _describe_network(writer, config)
    _describe_tokeniser(writer, tokeniser, chat)
    _add_weights(writer, download / "model.safetensors", config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.rename(target)


def _head_size(config: dict[str, Any]) -> int:
    return config["hidden_size"] // config["num_attention_heads"]


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(_head_size(config))
    writer.add_rope_freq_base(config["rope_theta"])


def _describe_tokeniser(writer: gguf.GGUFWriter, tokeniser: dict[str, Any], chat: dict[str, Any]) -> None:
    ids = tokeniser["model"]["vocab"]
    tokens, kinds = [""] * len(ids), [gguf.TokenType.NORMAL] * len(ids)
    for token, place in ids.items():
        tokens[place] = token
    for added in tokeniser["added_tokens"]:
        kinds[added["id"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges(tokeniser["model"]["merges"])
    writer.add_chat_template(chat["chat_template"])
    writer.add_bos_token_id(ids[chat["bos_token"]])
    writer.add_eos_token_id(ids[chat["eos_token"]])
    # The chat template writes the opening token itself.
    writer.add_add_bos_token(False)


def _add_weights(writer: gguf.GGUFWriter, file: Path, config: dict[str, Any]) -> None:
    names = gguf.TensorNameMap(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for published_name, published in load_file(file).items():
        layer = names.get_name(published_name.removesuffix(".weight"))
        weights = published.astype(np.float32)
        if layer.endswith(("attn_q", "attn_k")):
            weights = weights[_paired_rows(len(weights), _head_size(config))]
        kind = QUANTISATION if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(f"{layer}.weight", gguf.quantize(weights, kind), raw_dtype=kind)


def _paired_rows(rows: int, head_size: int) -> list[int]:
    """Rotary embeddings turn rows in pairs: half a head apart as published, but side by side in llama.cpp."""
    half = head_size // 2
    return [head + row + shift for head in range(0, rows, head_size) for row in range(half) for shift in (0, half)]
