"""The one authority of a server: members, rooms, chat, ratings and the host's orders.

Everything outside reaches it through `ddd_tui.bus.transport`, and only it uses the database.
"""
