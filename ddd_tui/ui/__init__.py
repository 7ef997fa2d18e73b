"""The Textual app. Imports point from `app` to `screens`, `widgets`, `drawing` and `look`."""
