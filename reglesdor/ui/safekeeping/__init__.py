"""The screens about the data itself: backups, repair, and a clock that cannot be trusted."""
