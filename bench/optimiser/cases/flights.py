"""A day's timetable of flights between random airports."""

from itertools import permutations
from pathlib import Path
from random import Random

from bench.optimiser.case import copy_rules, write_clauses, write_queries

AIRPORTS = [f"a{number}" for number in range(60)]
FLIGHTS = [f"f{number}" for number in range(2400)]
QUERIES_OF_A_KIND = 60


def write(folder: Path) -> None:
    random = Random(1)
    routes = list(permutations(AIRPORTS, 2))
    facts = []
    for flight in FLIGHTS:
        (origin, end), departs = random.choice(routes), random.randint(300, 1300)
        arrives = departs + random.randint(45, 240)
        facts.append(f"flight({flight}, {origin}, {end}, {departs}, {arrives})")
    facts += [f"fare({flight}, {random.randint(30, 300)})" for flight in FLIGHTS]
    facts += [f"transfer_time({airport}, {random.randint(25, 90)})" for airport in AIRPORTS]
    copy_rules(__file__, folder)
    write_clauses(folder / "flights_facts.pl", facts)
    write_queries(
        folder / "flights.queries",
        [
            [
                f"affordable({origin}, {end}, {random.randint(200, 500)}, Flights)"
                for origin, end in random.sample(routes, QUERIES_OF_A_KIND)
            ],
            [
                f"day_trip({home}, Place, Out, Back)"
                for home in random.sample(AIRPORTS, QUERIES_OF_A_KIND)
            ],
        ],
    )
