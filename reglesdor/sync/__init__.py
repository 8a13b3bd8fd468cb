"""A laptop's exchange with the shared folder: results out, editions and sites in."""
