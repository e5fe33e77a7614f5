"""`python -m kakerlaviz`, for when the command is not on PATH."""

from kakerlaviz._cli import main

if __name__ == "__main__":
    main()
