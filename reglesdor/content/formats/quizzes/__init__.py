"""Quizzes made for other tools. Each reader fills a Quiz, whose questions are then assigned to rules."""
