"""Where the parts meet: commands up, updates down, the link between, and small protocols."""
