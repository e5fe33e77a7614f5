"""The words of the page for joining, and the reasons for which a phone is refused."""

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
