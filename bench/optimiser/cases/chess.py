"""Random chess positions, and questions about their tactics."""

from pathlib import Path
from random import Random

from bench.optimiser.case import copy_rules, write_clauses, write_queries

POSITION_COUNT = 300
QUERIES_OF_A_KIND = 40
SIDES = ("white", "black")
MEN = ["pawn"] * 8 + ["knight", "bishop", "rook"] * 2 + ["queen"]
SQUARES = {
    f"{letter}{rank}": (file, rank)
    for file, letter in enumerate("abcdefgh", 1)
    for rank in range(1, 9)
}
QUESTIONS = (
    "check({}, Side, From)",
    "capture({}, {}, From, To)",
    "king_move({}, {}, To)",
    "fork({}, {}, From, First, Second)",
    "pinned({}, {}, Square, By)",
)


def write(folder: Path) -> None:
    random = Random(1)
    positions = [f"p{number}" for number in range(POSITION_COUNT)]
    facts = [f"square({square}, {file}, {rank})" for square, (file, rank) in SQUARES.items()]
    for position in positions:
        free = list(SQUARES)
        for side in SIDES:
            for kind in ["king", *random.sample(MEN, random.randint(6, 13))]:
                allowed = [square for square in free if kind != "pawn" or square[1] not in "18"]
                free.remove(square := random.choice(allowed))
                facts.append(f"piece({position}, {square}, {side}, {kind})")
    copy_rules(__file__, folder)
    write_clauses(folder / "chess_facts.pl", facts)
    write_queries(
        folder / "chess.queries",
        (
            [
                question.format(position, random.choice(SIDES))
                for position in random.sample(positions, QUERIES_OF_A_KIND)
            ]
            for question in QUESTIONS
        ),
    )
