"""My memory: what is kept about one person. They come with an account, or by a link from an application."""
