"""The built-in reader, for English and Chinese. It needs no model, and it quotes and never rewrites."""
