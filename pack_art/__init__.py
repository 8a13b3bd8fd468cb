"""Draws the pictures of the example pack. They hold no words, so both languages share them."""
