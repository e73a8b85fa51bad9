"""The judge's training examples, and the code that fits its heads on them."""
