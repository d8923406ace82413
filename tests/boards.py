"""Small boards, each made to show one thing. All are meant for draw 3."""

DRAWING_LOSES = """
Stock: JC TC
Waste: 9C
Foundations: 8C KD JH QS
1: KH QC
2:
3:
4:
5: KC
6:
7: KS QH
"""

# The queen of clubs must go home to turn up a king, and come straight back to take a jack.
STRAIGHT_BACK = """
Foundations: JC 2D JH KS
1: (4D) 9D
2: (TD KC) 8D
3: (KD) 5D
4: (7D KH) QC
5: QD
6: (QH 3D) JD
7: 6D
"""

# No lower card is left in play, yet sending the seven home buries the seven of hearts for ever.
LOWEST_CARD_MUST_WAIT = """
Stock: 7H 9H
Waste: 8H 7D
Foundations: JC 6D 6H QS
1: (TH) QC
2: JD
3: (TD) KS
4: KC
5: (JH 8D) KD
6: (9D QD) QH
7: KH
"""

# The jack must hop to the other queen before anything else can happen.
HOP_FIRST = """
Foundations: JC 9D KH TS
1:
2:
3:
4: (JS TD) QC JD
5:
6:
7: (QD KD KS KC) QS
"""

AS_FIRST_SEEN = """
Stock: ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ?
1: 7C
2: (?) KD
3: (? ?) 4S
4: (? ? ?) 6D
5: (? ? ? ?) 8H
6: (? ? ? ? ?) 7H
7: (? ? ? ? ? ?) TS
"""

# The stock's king must fill a column to take the queen off the unknown cards.
UNKNOWN_UNDER_A_QUEEN = """
Stock: KS
Foundations: KC TD KH QS
1:
2:
3: (? ?) QD
4:
5:
6:
7:
"""

NOTHING_CAN_BE_SHOWN = """
Foundations: KC TD KH KS
1:
2:
3: (? ?) QD
4:
5:
6:
7:
"""
