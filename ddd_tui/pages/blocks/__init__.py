"""What a page's view is made of. Each renderer shows each kind of block in one place."""
