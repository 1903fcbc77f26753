"""The shell. It turns what is typed into the arguments of the command line's own commands."""
