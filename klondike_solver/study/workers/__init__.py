"""Where the deals are solved: on this machine, or on a cluster."""
