"""People: who came to which game, staff lists, erasing, and the export that names them."""
