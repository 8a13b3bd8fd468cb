"""A game as HTML. Each function names the fields that it shows, so a secret is never sent and then hidden."""
