"""Files on this computer: saves, settings, and a server's folder and database."""
