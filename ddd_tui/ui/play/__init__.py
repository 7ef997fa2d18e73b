"""Between the bus and the widgets: what is shown, when, and where the cursor stands."""
