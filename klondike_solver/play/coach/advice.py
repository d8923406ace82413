"""What the coach recommends: the blind player's line, and a proof once nothing is hidden."""

from dataclasses import replace

from ...game.deal import Deal
from ...game.notebook import Notebook
from ...game.referee import replay
from ...solver.advice.odds import odds
from ...solver.blockage import find_blockage
from ...solver.limits import Limits
from ...solver.solve import solve
from ...views.coach import Advice

# In nodes, so that the advice is the same on any machine.
_LIMITS = Limits(seconds=0, nodes=200_000, memory_mib=64)


def advise(game: Notebook) -> Advice:
    position, rules = game.now, game.rules
    if game.to_name:
        return Advice()
    blind = odds(game, rules, every_move=False)
    advice = Advice(blind.line, blind.chance, blind.expected_score, blind.calibrated)
    if position.has_unknown_cards:
        return advice
    best = solve(Deal(position), rules, limits=_LIMITS)
    end = replay(position, advice.line, rules)
    if best.verdict == "unwinnable":
        return replace(advice, chance=0.0, exact=True, blockage=find_blockage(position, rules))
    if not rules.aim.is_met(end):
        if best.verdict == "unknown":
            return advice
        end = replay(position, best.moves, rules)  # The player's own search gave out.
        advice = Advice(best.moves, expected_score=end.score if rules.system.is_money else None)
    scores_more = best.verdict == "winnable" and (best.score or 0) > end.score
    return replace(
        advice,
        chance=1.0,
        exact=True,
        top_score=best.score if best.score_optimal else None,
        richer_line=best.moves if scores_more and rules.target == "win" else (),
    )
