"""`best` beside lonelybot's blind player (`hop`), on the same deals, one after the other.

    python -m benchmarks.player.versus_lonelybot PATH/TO/lonecli GAMES.jsonl [--games 200]

Both play Solvitaire's deals, in draw 3 with worry-back. Times are processor times. On some deals
the peer moves one card to and fro for ever, so a game that it has not ended by the cut-off is lost.
The file keeps each game, so the same command resumes.
"""

import argparse
import json
import os
import subprocess
from pathlib import Path
from time import process_time

from klondike_solver import Deal, Rules
from klondike_solver.solver.blind.game import play_blind
from klondike_solver.solver.blind.players import BlindPlayer
from klondike_solver.study.players.fingerprints import of_our_player

RULES = Rules(worry_back=True)


def our_game(seed, _):
    started = process_time()
    return play_blind(Deal.from_seed(seed, "solvitaire"), RULES).won, process_time() - started


def their_game(seed, options):
    """Whether it was won is None if it was cut off."""
    started, command = os.times().children_user, [options.program, "hop", "solvitaire", str(seed)]
    try:
        output = subprocess.check_output(command, timeout=options.cutoff)
        won = output.split()[-1] == b"Solved"
    except subprocess.TimeoutExpired:
        won = None
    return won, os.times().children_user - started


def games_of(player, play, options):
    with options.file.open("a+", encoding="utf-8") as file:
        file.seek(0)
        games = {seed: game for whose, seed, *game in map(json.loads, file) if whose == player}
        for seed in range(1, options.games + 1):
            if seed not in games:
                games[seed] = play(seed, options)
                print(json.dumps([player, seed, *games[seed]]), file=file, flush=True)
            yield games[seed]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program")
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--cutoff", type=float, default=120, help="seconds for a game of the peer")
    options = parser.parse_args()
    theirs = list(games_of(options.program, their_game, options))
    ours = list(games_of(of_our_player(BlindPlayer(), RULES), our_game, options))
    for name, games, others in ("best", ours, theirs), ("lonelybot", theirs, ours):
        results = [won for won, _ in games]
        alone = sum(bool(won) and not too for won, (too, _) in zip(results, others, strict=True))
        print(
            f"{name}: won {results.count(True)} of {len(games)}, {alone} of them alone, in "
            f"{sum(seconds for _, seconds in games) / len(games):.3f} s a game. "
            f"Cut off: {results.count(None)}"
        )


if __name__ == "__main__":
    main()
