"""A few minutes of cards for those who are never in the room, on a phone or in an LMS."""
