"""The one way in for proposals and recorded evidence."""
