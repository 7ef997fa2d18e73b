"""The menu that most pages are built round: its entries, its behaviour, and its two pictures."""
