"""`record`: finds the smallest sheet that turns the rules into an edited text, or a new printing."""
