"""The interactive game and its records. Only `ui` needs Textual."""
