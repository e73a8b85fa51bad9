"""The models that read text for the gates."""
