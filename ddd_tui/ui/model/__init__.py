"""What the screens show and edit, as plain values: no widget, and nothing that waits."""
