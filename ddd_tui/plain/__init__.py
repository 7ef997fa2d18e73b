"""The same game in lines of text, for screen readers and scripts."""
