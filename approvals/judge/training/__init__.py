"""The judge's training examples, and the code that tunes it on them."""
