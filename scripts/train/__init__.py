"""Builds what the computer players know: the solved duel, the networks and the rule of thumb."""

import os

# One thread is as quick for matrices this small, and adds in the same order on every run.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
