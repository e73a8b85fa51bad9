"""The worker that runs pending candidates through the gates, and the admission of claims."""
