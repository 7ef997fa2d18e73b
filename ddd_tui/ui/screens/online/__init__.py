"""The screens that only a server has. They reach it by a `LobbyClient` or a `RoomClient`."""
