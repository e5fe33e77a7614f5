from kakerlaviz._exercises.checking import Exercise

EXERCISES: dict[str, Exercise] = {}
