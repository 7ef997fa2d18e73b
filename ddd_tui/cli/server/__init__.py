"""Wires a server together. Each role imports only its own half, so a lobby restarts quickly."""
