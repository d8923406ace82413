"""What the coach recommends: the blind player's line, or the solver's once nothing is hidden."""

from dataclasses import replace

from ...game.deal import Deal
from ...game.notebook import Notebook
from ...game.referee import replay, up_to_the_target
from ...solver.advice.odds import odds
from ...solver.blockage import find_blockage
from ...solver.limits import Limits
from ...solver.solve import solve
from ...views.coach import Advice

# In nodes, so that the advice is the same on any machine. It comes to about a fifth of a second.
_LIMITS = Limits(seconds=0, nodes=200_000, memory_mib=64)


def advise(game: Notebook) -> Advice:
    position, rules = game.now, game.rules
    if game.to_name or rules.aim.is_met(position):
        return Advice()
    blind = odds(game, rules, every_move=False)
    line = up_to_the_target(position, blind.line, rules)
    advice = Advice(line or blind.line, blind.chance, blind.expected_score)
    if position.has_unknown_cards:
        return advice
    result = solve(Deal(position), rules, limits=_LIMITS)
    if result.verdict == "unknown":
        return advice
    wins = result.verdict == "winnable"
    advice = replace(advice, chance=float(wins), exact=True, score_optimal=result.score_optimal)
    if result.score is not None:
        is_better = result.score > replay(position, advice.line, rules).score
        if (wins and line is None) or (is_better and rules.target == "win"):
            advice = replace(advice, line=result.moves)
    if rules.system.is_money:
        advice = replace(advice, expected_score=replay(position, advice.line, rules).score)
    return advice if wins else replace(advice, blockage=tuple(find_blockage(position, rules)))
