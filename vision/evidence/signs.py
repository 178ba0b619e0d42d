"""What a cell can show, and the alphabets that give signs their values."""

NUMBERS = tuple(str(number) for number in range(1, 17))
EMPTY = ""
# Anything that no puzzle prints: words, other letters, long numbers, pictures.
OTHER = "?"
SIGNS = (EMPTY, *NUMBERS, "0", *"ABCDEFG", OTHER)
SIGN_INDEX = {sign: index for index, sign in enumerate(SIGNS)}


def alphabets(largest: int) -> list[tuple[str, ...]]:
    """The ways to print the digits 1 to `largest`, plain numbers first."""
    if largest <= 9:
        return [NUMBERS[:largest]]
    return [
        NUMBERS[:largest],
        tuple("123456789ABCDEFG"[:largest]),
        tuple("0123456789ABCDEF"[:largest]),
    ]
