% shop.pl with its goals ordered for speed, per calling pattern. Model-written.

:- ensure_loaded(shop_facts).

bought(Customer, Product) :-
    (   nonvar(Customer)
    ->  order(Order, Customer, _),
        item(Order, Product)
    ;   item(Order, Product),
        order(Order, Customer, _)
    ).

local_sale(Customer, Product, Supplier) :-
    (   nonvar(Customer)
    ->  customer(Customer, City),
        bought(Customer, Product),
        supplies(Supplier, Product),
        supplier(Supplier, City)
    ;   supplier(Supplier, City),
        supplies(Supplier, Product),
        bought(Customer, Product),
        customer(Customer, City)
    ).

bought_together(Product, Other, Category) :-
    item(Order, Product),
    item(Order, Other),
    Product \== Other,
    product(Other, Category, _).

costly_complaint(City, Month, Customer, Product) :-
    customer(Customer, City),
    review(Customer, Product, Stars),
    Stars =< 2,
    product(Product, _, Price),
    Price > 100,
    order(Order, Customer, Month),
    item(Order, Product).

suggestion(Customer, Product) :-
    customer(Customer, City),
    review(Customer, Shared, 5),
    review(Other, Shared, 5),
    customer(Other, City),
    Other \== Customer,
    review(Other, Product, 5),
    \+ bought(Customer, Product).
