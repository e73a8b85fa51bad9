"""Errors, inputs, messages, paging, jobs and digests: what every other package builds on."""
