"""Every sentence that a phone shows, apart from those of the games themselves."""

PAGE = {
    "language": "en",
    "title": "Kakerlaviz",
    "welcome": "Join the class",
    "code": "Room code",
    "name": "Nickname",
    "join": "Join",
    "privacy": "The teacher's computer stores your nickname and your moves.",
    "connecting": "Connecting…",
    "offline": "No connection. Trying again…",
    "no_script": "This page needs JavaScript.",
}

WRONG_CODE = "That is not this room's code. Look at the teacher's screen."
TOO_MANY_CODES = "Too many wrong codes came from this network. Scan the QR code, or wait a minute."
LOCKED = "The teacher has locked the room."
FULL = "The room is full: it holds {limit} students."
CROWDED = "The room has too many connections. Trying again soon."
NAME_LENGTH = "A nickname must have 1 to {limit} characters."
NAME_LETTERS = "A nickname cannot hold invisible characters."
NAME_TAKEN = "That nickname is taken. Choose another."
REMOVED = "The teacher has removed you from the class."
ELSEWHERE = "Your seat is now open in another tab. Reload this page to take it back."
JOIN_FIRST = "Join the class first."
TOO_LONG = "That message is too long: the limit is {limit:,} bytes."
TOO_FAST = "Slow down: the limit is {limit} taps a second."
UNREADABLE = "The room could not read that message. Reload this page."
NOT_ON_OFFER = "You cannot do that now."
NOT_STORED = "The teacher's computer cannot store answers just now. Keep this page open."

HIDDEN_NAME = "Student {number}"
SIMULATED_NAME = "Simulated {number}"
WAITING = "You are in. Watch the teacher's screen."

DECEIVER, GUESSER = "Deceiver", "Guesser"
ASK = "Play both sides of this turn against the whole class."
ASK_WITH_QUEEN = "Play both sides of this turn against the whole class. The queen is {queen}."
WHERE_TO_HIDE = "As the deceiver, where do you hide the red?"
WHICH_ORDER = "As the guesser, tap three rows in the order you flip them."
PLACE_IN_ORDER = "{row} ({place})"
START_AGAIN, SEND = "Start again", "Send"
ANSWERED = "Your answer is in. Wait for the reveal."
YOUR_ANSWER = "You hid the red in {hide}, and flip in the order {order}."
MISSED = "This round is over. You can play the next one."
YOUR_RANK = "You came number {rank} of {students}."
YOUR_SCORE = "Against this class you win {score} of games, with perfect play after this turn."
YOUR_ROLES = "That is {guessing} as the guesser and {hiding} as the deceiver (exact, rounded)."

THE_CLASS = "The class"
VOTE = "Vote for the class's move. One vote will be drawn."
VOTED = "Your vote is in. You can change it until the draw."
DRAWN = "The vote drawn was “{move}”, which had {votes} of {total}."

NO_TABLE = "You have no table yet. The teacher will seat you."
PLAY_BOTS = "Play against the computer"
YOUR_SEAT = "You are {name}, at table {table}."
COUNTDOWN = "Get ready: {seconds}"
HOLD = "Wait a moment."
AWAY = "The game is waiting for {names} to reconnect."
