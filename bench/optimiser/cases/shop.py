"""A shop's database, in which popularity falls off as in Zipf's law."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random

from bench.optimiser.case import copy_rules, write_clauses, write_queries

ORDER_COUNT = 6000
REVIEWED_SHARE = 0.3
QUERIES_OF_A_KIND = 24


def names(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number}" for number in range(count)]


def skewed(values: Sequence[str], random: Random) -> Callable[[], str]:
    weights = list(accumulate(1 / (rank + 5) for rank in range(len(values))))
    return lambda: random.choices(values, cum_weights=weights)[0]


def write(folder: Path) -> None:
    random = Random(1)
    customers, products, suppliers = names("c", 1500), names("p", 800), names("s", 100)
    city, category, customer, product, supplier = (
        skewed(values, random)
        for values in (names("city", 30), names("kind", 12), customers, products, suppliers)
    )
    orders = {order: customer() for order in names("o", ORDER_COUNT)}
    items = sorted({(order, product()) for order in orders for _ in range(random.randint(1, 4))})
    reviewed = {(orders[order], item) for order, item in items if random.random() < REVIEWED_SHARE}
    supplied = {(supplier(), item) for item in products for _ in range(2)}
    copy_rules(__file__, folder)
    write_clauses(
        folder / "shop_facts.pl",
        [
            *(f"customer({name}, {city()})" for name in customers),
            *(f"product({name}, {category()}, {random.randint(1, 150)})" for name in products),
            *(f"supplier({name}, {city()})" for name in suppliers),
            *(f"supplies({name}, {item})" for name, item in sorted(supplied)),
            *(f"order({name}, {buyer}, {random.randint(1, 12)})" for name, buyer in orders.items()),
            *(f"item({order}, {item})" for order, item in items),
            *(
                f"review({buyer}, {item}, {random.choice([1, 2, 3, 4, 4, 5, 5, 5])})"
                for buyer, item in sorted(reviewed)
            ),
        ],
    )
    questions: list[Callable[[], str]] = [
        lambda: f"local_sale({customer()}, Product, Supplier)",
        lambda: f"local_sale(Customer, Product, {supplier()})",
        lambda: f"bought_together({product()}, Other, {category()})",
        lambda: f"costly_complaint({city()}, {random.randint(1, 12)}, Customer, Product)",
        lambda: f"suggestion({customer()}, Product)",
    ]
    write_queries(
        folder / "shop.queries", ([ask() for _ in range(QUERIES_OF_A_KIND)] for ask in questions)
    )
