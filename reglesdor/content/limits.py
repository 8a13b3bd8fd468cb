"""What a pack may hold. The text lengths are those that the play screen and the printed cards can show."""

from reglesdor.files.disk import MB

MIN_RULES, MAX_RULES = 2, 12
MAX_CARDS = 10
MAX_CHOICES = 6
MAX_TALKING_POINTS = 5
MAX_KEY_POINTS = 5

ID = 64
TITLE = 100
RULE_EXPLANATION = 1200
TALKING_POINT = 200
KEY_POINT = 70
QUESTION = 300
CHOICE = 150
OPEN_ANSWER = 400
CARD_EXPLANATION = 400

FILE = 40 * MB  # holds a full pack with a picture on every card
UNPACKED = 80 * MB
TEXT_FILE = 2 * MB
ROWS = 10_000
BOOKLET = 100_000  # pasted characters
QUIZ_QUESTIONS = 1000
QUIZ_PICTURES = 120

PICTURE_FILE = 20 * MB
PICTURE_PIXELS = 65_000_000
STORED_PICTURE_SIDE = 1280
STORED_PICTURE = 300_000
