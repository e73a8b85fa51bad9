"""What the review page shows: the queue and the card."""
