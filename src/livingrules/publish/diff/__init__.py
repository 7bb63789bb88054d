"""A diff or a history, for the terminal, a forum, a browser, paper or a program."""
