"""Small positions from our own generator, each with a known easiest step.

`EXAMPLES` has one for each technique, and `NAMED_EXAMPLES` one for most of the cases that players
name. `next_step(position)` gives the step.
"""

from puzzlelens.engine import Cage, Puzzle, Run
from puzzlelens.engine.clues import white_lines
from puzzlelens.engine.tutor import Position


def position(digits, blocks=None, struck="", kind=None, **clues):
    """Rows are words. By default it is a Sudoku or, with blocks, a Suguru.

    A word of `struck` is a row, a column, and the digits that the cell has lost.
    """
    givens = [[int(sign) if sign.isdigit() else 0 for sign in row] for row in digits.split()]
    ids = blocks and [[ord(letter) for letter in row] for row in blocks.split()]
    options = [(*_cell(word), int(digit)) for word in struck.split() for digit in word[2:]]
    kind = kind or ("suguru" if blocks else "sudoku")
    return Position.of(Puzzle(kind, givens, ids, **clues), options)


def caged(kind, digits, letters, labels, struck=""):
    """The first label is that of the cells lettered a, and so on."""
    cages = [
        Cage(_cells_with(chr(ord("a") + number), letters), int(label[:-1]), label[-1])
        for number, label in enumerate(labels.split())
    ]
    return position(digits, None, struck, kind, cages=cages)


def futoshiki(digits, signs, struck=""):
    less = [[_cell(word) for word in sign.split("<")] for sign in signs.split()]
    return position(digits, None, struck, "futoshiki", less=less)


def kakuro(digits, across, down, struck=""):
    """The sums each way go with the runs in the reading order of their first cells."""
    rows = digits.split()
    lines = sorted(white_lines({*_cells_with("#", digits)}, (len(rows), len(rows[0]))))
    sums = map(int, f"{across} {down}".split())
    runs = [Run(*line, target) for line, target in zip(lines, sums, strict=True)]
    return position(digits, None, struck, "kakuro", runs=runs)


def _cell(word):
    return int(word[0]) - 1, int(word[1]) - 1


def _cells_with(sign, rows):
    return [(r, c) for r, row in enumerate(rows.split()) for c in range(len(row)) if row[c] == sign]


NAMED_EXAMPLES = {
    "Naked Single": position("2.1.5 .43.. ....3 ...4. ....2", "aabbb aabbc addcc eddcc edfff"),
    "Hidden Single": position(".3..4 2.... ...53 .4.4. ....5", "abbbb abccc adcce addee addee"),
    "Option Killer": position("43..4 2.4.. ..353 .4.4. ....5", "abbbb abccc adcce addee addee"),
    "Pointing": position("..5.13 .134.5 3.4... 1.2... 5.1..2 ..6.5."),
    "Claiming": position(".24... .5.4.. .1564. 46..1. .41.5. 53.1.4"),
    "Naked Pair": position("4..32 .3.5. 1.1.. 3...2 21.13", "aaaab accbb ccdbb edddf eedff"),
    "Naked Triple": position(
        "396817.4. .27.9.138 1.8.32697 .13..897. 2.4379... 879165423 .329.1... ..1.5.3.. ..5..3..."
    ),
    "Naked Quad": position(
        ".2.1..795 .1.....46 ..9....18 .4...1..9 1...9...2 .98.2..51 .8145296. .5..7.184 .64.1.52.",
        struck="164 217 317 364 417 447 473 533 537 543 547 563 567 573 617 673",
    ),
    "Hidden Pair": position(
        "2..413 34..25 1...41 .3..23 ....45 ....12",
        "abbbcc aabbcc addecf ddeeff dgeeff gggghh",
        struck="522 524",
    ),
    "Hidden Triple": position(
        ".853..... 3.26....4 6.......3 12.8...3. 738964512 5...3..78 ...793.85 ..351..47 .5742.3.1",
        struck="172 268 368 372",
    ),
    "Group": position("235.. 14..4 .3..1 4.424 .3531", "aaabb aacbb cccbd eecdd eeedf"),
    "Partly Connected Group": position(
        ".123. 3...4 .2323 ..... .32.2", "aaaab caddb ccddb ccedb eeeeb"
    ),
    "Equality": position(
        "5..3.1 6..... 5....3 ....15 54.2.. 1.1..1",
        "aaaaab ccdddb cccdbb ceddfb eeeffb eegffh",
        struck="221 231 234 331 333 354",
    ),
    "Flip-Flop": position("..151 35... ...13 5.5.. 2..31", "aabcc adbbc adbec adbec ddeef"),
    "Remote Pair": position(".2.... ..6..2 231564 564231 .12.45 ...12."),
    "Connected Groups": position(
        "143141 3252.2 541.1. 132.2. 2513.. 142...", "abbcdd aabccd aabced ffbced gfheei gffeii"
    ),
    "X-Wing": position(".2.... ..6..2 231564 564231 .12.45 ...12.", struck="113"),
    "Swordfish": position("2645.. 1..264 4.6.52 .2.64. 6...25 ..2..6", struck="541 621 623"),
    "Jellyfish": position(
        ".24.9615. 1..24...6 968157234 2..6.45.. ..6739412 47.5.2.6. ..2.6..49 .4.97.621 6..42.3.5",
        struck="278 428 715 718 723 728 763 768 813",
    ),
    "XY-Wing": position(
        "41..52 ..5414 5..353 .3..21 4.5.5. 5...21",
        "aabbbc aadbbc adddcc eedffc eeefff gggggh",
        struck="322 431 544",
    ),
    "XYZ-Wing": position(
        "3..4.4 ...... ..5.1. ..1.5. ....4. 31.1.1",
        "aaabbc aabbcc deeecc ddeeff dggffh gggfhh",
        struck="323 532",
    ),
    "W-Wing": position(
        ".2..3. 31...2 25...4 141.1. .....2 14...1",
        "aaabbb caabbd cceeed cceedd fffgdh ffgggh",
        struck="532",
    ),
    "X-Chain": position("1..21 .2.4. 5.52. 24.4. ..2.2", "aabbb accbb acdde acdde fffde"),
    "Skyscraper": position("2645.. 1..264 4.6..2 .2.64. 6...2. ..2..6"),
    "Two-String Kite": position(
        "...19...2 5...7.... .8..4.6.. 1..73.4.. 8354..... 4.7....31 .7...49.. .5.98..2. ..8.27..5"
    ),
    "XY-Chain": position(
        "..4.9832. 293.5486. ..7326.94 1.8.47639 3.6.19.78 ..9863.1. 4.298175. ..1675.4. ..5432.8.",
        struck="125 191",
    ),
    "Alternating Chain": position(
        "41..2 ....5 1.... ...2. .2..1",
        "abbbc abbcc aadcc aeddd eeedf",
        struck="222 244 341 454 545",
    ),
    "Grouped X-Chain": position(
        ".51.1 ..2.5 ....2 .2.5. 4..24", "aabbc aabbb daeee ddeef ddfff", struck="431"
    ),
    "Trial": position(
        "...... ....54 2..... ...... ...... .1.54.",
        "aaaaab cdddbb ceddbb ceefff ceegff chgggg",
        struck="125 225 321 325 331 523 551",
    ),
    "Sign": futoshiki(".3.2 3..1 ..34 ...3", "11<21 23<33 24<23 33<34"),
    "Chain of Signs": futoshiki(".3.. .... ..34 ....", "11<21 23<33 24<23 33<34"),
    "Several Signs": futoshiki(
        "..1. .... ..3. ....", "22<32 24<23 42<43 44<43", struck="224 244 321 424 444"
    ),
    "Crossing": kakuro("##### ###.. ##... #...# #..##", "16 18 17 4", "17 17 15 6"),
    "Last Cell": caged(
        "kenken",
        "41.3. 52341 23154 .5..3 .4...",
        "abbcc abbdd aeffg heijg hiijj",
        "40* 11+ 1- 4/ 8+ 5/ 7+ 3/ 10+ 8+",
    ),
    "Only Combination": caged(
        "killer", "43.. .... .... ....", "abbb aacd eccd effd", "7+ 6+ 7+ 9+ 4+ 7+"
    ),
    "Combinations": kakuro("##### ###.. ##... #...# #..##", "5 18 9 9", "9 6 21 5"),
    "Needed Digit": caged(
        "kenken",
        ".3.. .... .... ....",
        "aabb acdb ecdf eggf",
        "8+ 16* 2/ 2- 5+ 5+ 8*",
        struck="131 142 212 2413 421 4313",
    ),
    "Distance": position(
        ".6... .5... 13... 2143. 121..", "aabbc aabcc addde addee fggee", kind="ripple"
    ),
    "Innie": caged(
        "killer",
        "...... .14.2. ...... .4.... ...... ......",
        "aabbcc deefcg ddhffg dihjjg kiillm kkillm",
        "7+ 7+ 9+ 12+ 5+ 10+ 11+ 8+ 13+ 11+ 12+ 15+ 6+",
        struck="1136 1236 1325 14356 155 165 215 315 325 331 415 431 44123 4513 511 535 5636 "
        "611 635 6636",
    ),
    "Outie": caged(
        "killer",
        "...... ...... ...... ...... ...... ......",
        "aabbcc deefcg ddhffg dihjjg kiillm kkillm",
        "7+ 7+ 9+ 12+ 5+ 10+ 11+ 8+ 13+ 11+ 12+ 15+ 6+",
        struck="2256 2356 3314 4314 441234 451234 5636 6636",
    ),
    "Innies": caged(
        "kenken",
        "2... .... .... ....",
        "aabb cdbb cdef ceef",
        "2/ 11+ 8+ 5+ 8* 1-",
        struck="123 333 423 433",
    ),
    "Outies": caged(
        "kenken",
        ".... .... .... ....",
        "aabb accd effd eeff",
        "7+ 2- 1- 2/ 6+ 48*",
        struck="134 142 243 314 332 343 424 442",
    ),
    "Starved Cell": kakuro(
        "###### #13#31 #7..85 ##...# #9...1 #81#97",
        "4 4 35 19 22 9 16",
        "8 21 32 6 17 17 8",
        struck="3324 341234 4358 451246 5358 55246",
    ),
    "Cage Overlap": caged(
        "kenken", ".... .... 4321 3142", "abbc addc efgg efhh", "2* 5+ 12* 1- 7+ 3* 2/ 6+"
    ),
    "Parity": caged(
        "kenken",
        "14.. .2.. 2... ....",
        "aabb cdde cfee cfgg",
        "4* 1- 24* 1- 8+ 2- 2/",
        struck="234 433 443",
    ),
}

EXAMPLES = {
    "naked-single": NAMED_EXAMPLES["Naked Single"],
    "hidden-single": NAMED_EXAMPLES["Hidden Single"],
    "inequality": NAMED_EXAMPLES["Chain of Signs"],
    "crossing": NAMED_EXAMPLES["Crossing"],
    "combinations": NAMED_EXAMPLES["Combinations"],
    "option-killer": NAMED_EXAMPLES["Option Killer"],
    "distance": NAMED_EXAMPLES["Distance"],
    "innies-outies": NAMED_EXAMPLES["Innie"],
    "naked-subset": NAMED_EXAMPLES["Naked Pair"],
    "hidden-subset": NAMED_EXAMPLES["Hidden Pair"],
    "cage-overlap": NAMED_EXAMPLES["Cage Overlap"],
    "group": NAMED_EXAMPLES["Group"],
    "partial-group": NAMED_EXAMPLES["Partly Connected Group"],
    "parity": NAMED_EXAMPLES["Parity"],
    "equality": NAMED_EXAMPLES["Equality"],
    "flip-flop": NAMED_EXAMPLES["Flip-Flop"],
    "connected-groups": NAMED_EXAMPLES["Connected Groups"],
    "fish": NAMED_EXAMPLES["X-Wing"],
    "wing": NAMED_EXAMPLES["XY-Wing"],
    "chain": NAMED_EXAMPLES["X-Chain"],
    "trial": NAMED_EXAMPLES["Trial"],
}
