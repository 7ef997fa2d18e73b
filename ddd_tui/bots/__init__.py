"""Computer players as clients of a table, and the processes in which they think."""
