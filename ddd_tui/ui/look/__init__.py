"""How named tones and drawn characters come out on one terminal."""
