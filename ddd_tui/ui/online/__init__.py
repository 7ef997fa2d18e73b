"""The screens that only a server has. They know it as a `Club`, and a table as a `Visit`."""
