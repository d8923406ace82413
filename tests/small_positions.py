"""Random games small enough for the unpruned search: most of the deck is home already."""

from dataclasses import replace
from itertools import product

from hypothesis import strategies as st

from klondike_solver.game.cards import FULL_DECK, KING, RANKS, SUITS, Card
from klondike_solver.game.moves import COLUMNS
from klondike_solver.game.position import Column, Position
from klondike_solver.game.rules import Rules
from klondike_solver.game.schema import MOST_DRAWN
from klondike_solver.game.scoring import SCORING_SYSTEMS

_WIDTH = len(COLUMNS)


def small_game(rng, cards=(5, 12), rules=None):
    """A position with between so many cards in play (a knot may add some), and rules for it."""
    rules = rules or random_rules(rng)
    size = rng.randint(*cards)
    knotted = rng.random() < (0.6 if rules.worry_back else 0.2)
    # Most small positions are easily won, in a great many ways. A cramped one tells more.
    tries = rng.choice([1, 6, 6, 12])
    candidates = [_position(rng, rules, size, knotted=knotted) for _ in range(tries)]
    position = min(candidates, key=_mobility)
    position.check()
    return position, rules


def small_games(cards=(5, 12)):
    """`small_game` as a Hypothesis strategy."""
    return st.randoms(use_true_random=True).map(lambda rng: small_game(rng, cards))


def random_rules(rng):
    return Rules(
        draw=rng.choice([1, 2, 3, rng.randint(1, MOST_DRAWN)]),
        passes=rng.choice([None, None, None, 1, 2, 3]),
        worry_back=rng.random() < 0.5,
        scoring=rng.choice(["standard", "standard", "vegas"]),
    )


NEW_OPTIONS = list(
    product(SCORING_SYSTEMS, ["kings", "any"], ["win", "cards", "rank", "home", "score"])
)


def game_with_options(rng, scoring, spaces, kind, cards, **others):
    """A small game with this scoring, these spaces and this kind of target, and any other rules."""
    rules = replace(random_rules(rng), scoring=scoring, spaces=spaces, **others)
    position, _ = small_game(rng, cards, rules)
    if spaces == "any" and rng.random() < 0.3:
        position = _without_a_space(rng, rules) or position
    if rules.score_table.floor is not None:
        score, recycles = rng.choice([0, 0, 10, 12, 35, 135]), rng.randrange(rules.passes or 5)
        position = position._replace(score=score, recycles=recycles)
    return position, replace(rules, target=random_target(rng, position, rules, kind))


def random_points(rng, rules):
    """These rules with any table that they allow: regular or not, with zeros and odd numbers."""
    scale = rng.choice([3, 12, 12, 60, 1000])
    is_regular = rng.random() < 0.5

    def entry(sign):
        size = rng.choice([0, 1, 5, *[rng.randint(1, scale) for _ in range(4)]])
        return size * sign * (1 if is_regular else rng.choice([1, 1, -1]))

    home, floor = entry(1) or is_regular * 7, rng.choice([None, None, None, 0, 0, -17, 4])
    back = max(-home - abs(entry(1)), -1000) if rules.worry_back else entry(-1)
    recycle = entry(-1) if rules.passes else -abs(entry(1))
    entries = {"foundation": home, "waste": entry(1), "turn-up": entry(1), "back": back}
    entries |= {"recycle": recycle, "free-recycles": rng.choice([0, 0, 1, 2, 40])}
    return replace(rules, points=entries | {"floor": floor, "deal": rng.choice([4, 30])})


def game_with_points(rng, cards, **others):
    """A small game under a random table, with any of the other rules."""
    _, spaces, kind = rng.choice(NEW_OPTIONS)
    position, rules = game_with_options(rng, "standard", spaces, "win", cards, **others)
    rules, kind = random_points(rng, rules), rng.choice([kind, "win"])
    points = rules.score_table
    if points.floor is not None:
        above = rng.choice([0, 0, 3, abs(points.recycle), 135])
        position = position._replace(score=points.floor + above)
    return position, replace(rules, target=random_target(rng, position, rules, kind))


def random_target(rng, position, rules, kind):
    out = [card for card in FULL_DECK if card.rank > position.foundations[SUITS.index(card.suit)]]
    most_points = len(out) * (rules.score_table.to_foundation + rules.score_table.turn_up // 2)
    return {
        "win": "win",
        "cards": "cards:" + ",".join(map(str, rng.sample(out, rng.randint(1, 2)))),
        "rank": f"rank:{RANKS[rng.choice(out).rank - 1]}x{rng.randint(2, 4)}",
        "home": f"home:{len(FULL_DECK) - rng.randrange(len(out))}",
        "score": f"score:{position.score + rng.randint(1, max(most_points, 9))}",
    }[kind]


def _without_a_space(rng, rules):
    """With room to spare such a game is never lost, so this one is cramped."""
    for _ in range(40):
        position = _position(rng, rules, rng.randint(14, 20), knotted=False)
        if all(column.face_up for column in position.columns) and _mobility(position) <= 1:
            return position
    return None


def _position(rng, rules, size, *, knotted):
    knot = (
        _knot(rng, KING - 1 if rules.worry_back else rng.randint(10, KING - 1)) if knotted else []
    )
    ragged = rng.random() < (0.15 if rules.worry_back else 0.6)
    foundations = _foundations(rng, size, knot, ragged=ragged)
    if knot and rng.random() < 0.25:
        del knot[rng.randrange(len(knot) - 1)]  # It can be undone, if only just.
    loose = [
        card
        for card in FULL_DECK
        if card.rank > foundations[SUITS.index(card.suit)] and card not in knot
    ]
    columns, talon = _lay_out(rng, loose, knot)
    drawn = rng.choice([0, rng.randint(0, len(talon))])
    return Position(
        columns=columns,
        stock=talon[drawn:],
        waste=talon[:drawn],
        foundations=foundations,
        recycles=rng.randrange(rules.passes or 3),
        score=rng.choice([0, 135]),
        move_count=rng.choice([0, 60]),
    )


def _knot(rng, rank):
    """A pile whose top card hides both its parents and the card before it in its suit."""
    top = Card(rank, rng.choice(SUITS))
    hidden = [Card(rank - 1, top.suit), *(card for card in FULL_DECK if top.fits_on(card))]
    return [*rng.sample(hidden, len(hidden)), top]


def _foundations(rng, size, knot, *, ragged):
    """Level, as in a deck of few ranks, or ragged, as late in a game."""
    tops = [min([KING, *(card.rank - 1 for card in knot if card.suit == s)]) for s in SUITS]
    appetites = [rng.random() ** 2 + 0.01 for _ in SUITS]
    while len(FULL_DECK) - sum(tops) < size:
        suits = [suit for suit, top in enumerate(tops) if top and (ragged or top == max(tops))]
        tops[rng.choices(suits, [appetites[suit] for suit in suits])[0]] -= 1
    return tuple(tops)


def _lay_out(rng, cards, knot):
    """The columns, often all of them taken, and the cards left for the stock and waste."""
    rng.shuffle(cards)
    if rng.random() < 0.7:  # High cards on top and low ones out of reach make for losses.
        cards.sort(key=lambda card: -card.rank + rng.uniform(0, 2))
    crowded = len(cards) >= _WIDTH and rng.random() < 0.6
    width = min(_WIDTH if crowded else rng.randint(1, len(cards) // 2 or 1), _WIDTH - bool(knot))
    columns = [([], [card]) for card in cards[:width]] + ([(knot[:-1], knot[-1:])] if knot else [])
    columns[:0] = [([], []) for _ in range(_WIDTH - len(columns))]

    talon = []
    to_talon, to_runs = rng.choice([0.1, 0.4, 0.7]), rng.choice([0, 0.3, 0.8])
    for card in rng.sample(cards[width:], len(cards[width:])):
        runs = [up for _, up in columns if up and card.fits_on(up[-1])]
        piles = [down for most, (down, up) in enumerate(columns) if up and len(down) < most]
        if runs and rng.random() < to_runs:
            rng.choice(runs).append(card)
        elif piles and rng.random() >= to_talon:
            rng.choice(piles).append(card)
        else:
            talon.append(card)
    rng.shuffle(columns)
    return tuple(Column(tuple(down), tuple(up)) for down, up in columns), tuple(talon)


def _mobility(position):
    """Roughly, how many of the cards in sight have somewhere to go."""
    runs = [column.face_up for column in position.columns]
    in_sight = [run[0] for run in runs if run] + [*position.stock, *position.waste]
    return sum(
        card.rank - 1 == position.foundations[SUITS.index(card.suit)]
        or any(card.fits_on(run[-1]) if run else card.rank == KING for run in runs)
        for card in in_sight
    )
