"""The screens, one in each module. A screen gives its widgets state, and hears their messages."""
