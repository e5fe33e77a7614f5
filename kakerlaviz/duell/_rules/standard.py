"""The box's four tiles, for the few parts that take no others."""

from kakerlaviz.duell._rules.model import Basic

STANDARD = Basic()
ROWS, ORDERS = STANDARD.letters, STANDARD.orders
