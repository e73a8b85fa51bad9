"""The pretrained models, and how they are fetched and run."""
