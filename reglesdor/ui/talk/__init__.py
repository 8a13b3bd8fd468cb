"""A talk on the game's stage: « Quart d’heure sécurité » for a group, or one person's welcome."""
