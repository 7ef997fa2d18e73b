"""Every screen's state, words and actions, for any renderer. `page.py` is the place to start."""
