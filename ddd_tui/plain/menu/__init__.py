"""A server's menus in lines of text: all that the screens offer, for a screen reader."""
