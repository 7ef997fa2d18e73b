"""A server's folder and database.

There is a module for each kind of stored thing. Its functions take an open connection first, and
are handed to `Database.read` or `Database.write`, so that several can share one transaction.
"""
