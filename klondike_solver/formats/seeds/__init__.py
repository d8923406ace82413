"""Seeds as people type and save them."""
