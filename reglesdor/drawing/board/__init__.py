"""The board: its route, its pictograms and its pawns. Only `route` and `vehicles` load no matplotlib."""
