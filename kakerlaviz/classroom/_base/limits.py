"""Every limit of a class. docs/classroom.md states them, and a test holds it to these numbers."""

STUDENTS = 600
NAME_LENGTH = 20
CONNECTIONS = 1_500
SECONDS_TO_JOIN = 120  # a connection without a seat is then closed; the page opens another

MESSAGE_BYTES = 1_000
FRAME_BYTES = 16_000  # past this a message is not even read, so the only reply is close code 1009
MESSAGES_A_SECOND = 20
MESSAGE_BURST = 40
REFUSALS_IN_A_ROW = 100

# A whole class may share one address, so this is generous, and it never stops the QR code.
WRONG_CODES_A_MINUTE = 100

POLL_OPTIONS, QUESTION_LENGTH, OPTION_LENGTH = 8, 500, 80
GAME_CHOICES, LABEL_LENGTH, PAYOFF = 6, 24, 1_000_000  # what a phone has room for

SHEET_ROWS = 100_000
SHEET_BYTES = 20_000_000
