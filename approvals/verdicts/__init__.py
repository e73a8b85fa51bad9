"""What the gates answer: findings, checks, outcomes and their messages."""
