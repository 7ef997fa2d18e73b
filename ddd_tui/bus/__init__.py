"""Where the parts meet: messages, their codec, and the interfaces that carry them."""
