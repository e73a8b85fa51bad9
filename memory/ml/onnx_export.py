"""Converts a pretrained model to ONNX. `memory.ml.pretrained` runs this file as a script; nothing imports it.

python onnx_export.py KIND SOURCE_FOLDER TARGET_FILE
"""

import io
import math
import sys
from typing import Any

import onnx
import torch
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from torch import Tensor, nn
from transformers import AutoModel, AutoModelForSequenceClassification
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position


class Embedder(nn.Module):
    inputs = ("ids",)
    outputs = ("states",)

    def __init__(self, source: str) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(source, use_safetensors=True, attn_implementation="eager")

    def forward(self, ids: Tensor) -> Tensor:
        states: Tensor = self.model.embeddings(ids)
        for layer in self.model.encoder.layer:
            states = layer(states)
        return states


class Reader(nn.Module):
    """DeBERTa, giving its entailment logits and the states of every layer.

    Transformers projects all 512 relative positions again in each layer of each pass, which costs more
    than a short text does. Here they are projected once, and a pass takes only the offsets that it spans.
    """

    inputs = ("ids", "mask")
    outputs = ("logits", *(f"layer{number}" for number in range(1, 13)))

    def __init__(self, source: str) -> None:
        super().__init__()
        self.model = AutoModelForSequenceClassification.from_pretrained(
            source, use_safetensors=True, dtype=torch.float32
        )
        config, encoder = self.model.config, self.model.deberta.encoder
        self.model.deberta.embeddings.word_embeddings.half()  # as published: half the size, and nothing lost
        self.heads, self.width = config.num_attention_heads, config.hidden_size // config.num_attention_heads
        self.reach, buckets = config.max_position_embeddings, config.position_buckets
        offsets = make_log_bucket_position(torch.arange(-self.reach, self.reach), buckets, self.reach)
        positions = encoder.get_rel_embedding()[(offsets.long() + buckets).clamp(0, 2 * buckets - 1)][None]
        attentions = [layer.attention.self for layer in encoder.layer]
        self.position_keys = [self.by_head(each.key_proj(positions)).mT.contiguous() for each in attentions]
        self.position_queries = [self.by_head(each.query_proj(positions)).mT.contiguous() for each in attentions]

    def by_head(self, states: Tensor) -> Tensor:
        return states.reshape(states.shape[0], -1, self.heads, self.width).transpose(1, 2)

    def forward(self, ids: Tensor, mask: Tensor) -> tuple[Tensor, ...]:
        embeddings, length = self.model.deberta.embeddings, ids.shape[1]
        states = embeddings.LayerNorm(embeddings.word_embeddings(ids).float())
        padding = (mask[:, None, None, :].float() - 1) * 1e4
        places = torch.arange(length)
        offsets = (places[:, None] - places[None, :] + length).expand(ids.shape[0], self.heads, length, length)
        span = slice(self.reach - length, self.reach + length)
        layers = []
        for number, layer in enumerate(self.model.deberta.encoder.layer):
            attention = layer.attention.self
            queries = self.by_head(attention.query_proj(states))
            keys = self.by_head(attention.key_proj(states))
            scores = (
                queries @ keys.transpose(2, 3)
                + (queries @ self.position_keys[number][..., span]).gather(3, offsets)
                + (keys @ self.position_queries[number][..., span]).gather(3, offsets.transpose(2, 3)).transpose(2, 3)
            )
            weights = (scores / math.sqrt(3 * self.width) + padding).softmax(3)
            context = (weights @ self.by_head(attention.value_proj(states))).transpose(1, 2).flatten(2)
            attended = layer.attention.output(context, states)
            states = layer.output(layer.intermediate(attended), attended)
            layers.append(states)
        return self.model.classifier(self.model.pooler(states)), *layers


def export(graph: Any, target: str) -> None:
    traced = io.BytesIO()
    axes = {name: {0: "batch", 1: "tokens"} for name in graph.inputs + graph.outputs if name != "logits"}
    torch.onnx.export(
        graph.eval(),
        tuple(torch.ones(2, 9, dtype=torch.int64) for _ in graph.inputs),
        traced,
        input_names=graph.inputs,
        output_names=graph.outputs,
        dynamic_axes=axes,
        opset_version=20,
        dynamo=False,
    )
    # Eight bits with one scale for a whole tensor ruin DeBERTa, whose states hold a few huge values.
    # A scale for each small block keeps them apart, and keeps a row independent of its batch.
    quantizer = MatMulNBitsQuantizer(
        onnx.load_from_string(traced.getvalue()), bits=8, block_size=64, is_symmetric=True, accuracy_level=4
    )
    quantizer.process()
    # Weights in a file of their own are mapped, so most of the huge vocabulary is never loaded.
    onnx.save(quantizer.model.model, target, save_as_external_data=True, location="weights.bin")


if __name__ == "__main__":
    kind, source, target = sys.argv[1:]
    with torch.no_grad():
        export({"embedder": Embedder, "reader": Reader}[kind](source), target)
