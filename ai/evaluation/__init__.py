"""Chances for many positions at once, solved or learned. Only this part of `ai` needs numpy."""

import os

# The matrices are small and games already run side by side, so more threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
