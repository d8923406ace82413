"""The cuts, and the rules and goals under which each is sound."""
