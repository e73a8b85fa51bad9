"""Chats: storing each message once, reading it, and proposing what is worth remembering."""
