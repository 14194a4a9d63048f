"""A small trained encoder that reads what a message means. docs/reader.md describes it."""

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
"""Our adapter fits these weights and no others."""
VOCABULARY, WEIGHTS = "sentencepiece.bpe.model", "model.safetensors"
