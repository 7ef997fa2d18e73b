"""A club night: for a set time, whoever is free is seated with others of like score."""
