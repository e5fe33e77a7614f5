"""Every sentence that a phone shows, apart from those of the games themselves."""

from kakerlaviz._core.language import N_

PAGE = {
    "welcome": N_("Join the class"),
    "code": N_("Room code"),
    "name": N_("Nickname"),
    "join": N_("Join"),
    "privacy": N_("The teacher's computer stores your nickname and your moves."),
    "connecting": N_("Connecting…"),
    "offline": N_("No connection. Trying again…"),
    "no_script": N_("This page needs JavaScript."),
}

WRONG_CODE = N_("That is not this room's code. Look at the teacher's screen.")
TOO_MANY_CODES = N_(
    "Too many wrong codes came from this network. Scan the QR code, or wait a minute."
)
LOCKED = N_("The teacher has locked the room.")
FULL = N_("The room is full: it holds {limit} students.")
CROWDED = N_("The room has too many connections. Trying again soon.")
NAME_LENGTH = N_("A nickname must have 1 to {limit} characters.")
NAME_LETTERS = N_("A nickname cannot hold invisible characters.")
NAME_TAKEN = N_("That nickname is taken. Choose another.")
REMOVED = N_("The teacher has removed you from the class.")
ELSEWHERE = N_("Your seat is now open in another tab. Reload this page to take it back.")
JOIN_FIRST = N_("Join the class first.")
TOO_LONG = N_("That message is too long: the limit is {limit} bytes.")
TOO_FAST = N_("Slow down: the limit is {limit} taps a second.")
UNREADABLE = N_("The room could not read that message. Reload this page.")
NOT_ON_OFFER = N_("You cannot do that now.")
NOT_STORED = N_("The teacher's computer cannot store answers just now. Keep this page open.")

HIDDEN_NAME = N_("Student {number}")
SIMULATED_NAME = N_("Simulated {number}")
WAITING = N_("You are in. Watch the teacher's screen.")

DECEIVER, GUESSER = N_("Deceiver"), N_("Guesser")
ASK = N_("Play both sides of this turn against the whole class.")
ASK_WITH_QUEEN = N_("Play both sides of this turn against the whole class. The queen is {queen}.")
WHERE_TO_HIDE = N_("As the deceiver, where do you hide the red?")
WHICH_ORDER = N_("As the guesser, tap three rows in the order you flip them.")
START_AGAIN, SEND = N_("Start again"), N_("Send")
ANSWERED = N_("Your answer is in. Wait for the reveal.")
YOUR_ANSWER = N_("You hid the red in {hide}, and flip in the order {order}.")
MISSED = N_("This round is over. You can play the next one.")
YOUR_RANK = N_("Your rank is {rank} of {students}.")
YOUR_SCORE = N_("Against this class you win {score} of games, with perfect play after this turn.")
LONE_SCORE = N_("Nobody else answered. Against perfect play you win {score} of games.")
YOUR_ROLES = N_("That is {guessing} as the guesser and {hiding} as the deceiver (solved, rounded).")

PLAY_ONE = N_("Choose once. You play against everyone else in the class.")
PLAY_BOTH = N_("Choose for both roles. You play against everyone else in the class.")
YOUR_TABLE = N_("The bold choices and payoffs are yours.")
AS_ROLE = N_("As {role}: the bold side is yours.")
YOUR_PAYOFF = N_("Against this class you earn {payoff} a game on average (rounded).")
LONE_PAYOFF = N_("Nobody else answered. Against an equilibrium you earn {payoff} a game (rounded).")
VOTES_ARE_IN = N_("The votes are in. Watch the teacher's screen.")
RIGHT, THE_ANSWER = N_("You are right: {option}"), N_("The right answer: {option}")

THE_CLASS = N_("The class")
VOTE = N_("Vote for the class's move. One vote will be drawn.")
VOTED = N_("Your vote is in. You can change it until the draw.")
DRAWN = N_("The vote drawn was “{move}”, which had {votes} of {total}.")
CHOSEN = N_("The teacher chose “{move}”, which had {votes} of {total}.")
PLAYED = N_("The class played “{move}”, which had {votes} of {total}.")

NO_TABLE = N_("You have no table yet. The teacher will seat you.")
PLAY_BOTS = N_("Play against the computer")
YOUR_SEAT = N_("You are {name}, at table {table}.")
COUNTDOWN = N_("Get ready: {seconds}")
HOLD = N_("Wait a moment.")
AWAY = N_("The game is waiting for {names} to reconnect.")
