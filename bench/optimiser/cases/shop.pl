% Reports on a shop whose sales are skewed towards a few products and customers. Model-written.
% Generated: customer(Customer, City), product(Product, Category, Price), supplier(Supplier, City),
% supplies(Supplier, Product), order(Order, Customer, Month), item(Order, Product) and
% review(Customer, Product, Stars).

:- ensure_loaded(shop_facts).

bought(Customer, Product) :-
    order(Order, Customer, _),
    item(Order, Product).

local_sale(Customer, Product, Supplier) :-
    customer(Customer, City),
    supplier(Supplier, City),
    supplies(Supplier, Product),
    bought(Customer, Product).

bought_together(Product, Other, Category) :-
    product(Other, Category, _),
    item(Order, Product),
    item(Order, Other),
    Product \== Other.

costly_complaint(City, Month, Customer, Product) :-
    customer(Customer, City),
    order(Order, Customer, Month),
    item(Order, Product),
    product(Product, _, Price),
    review(Customer, Product, Stars),
    Price > 100,
    Stars =< 2.

% What neighbours who share a taste with Customer rate highly, and Customer has not bought.
suggestion(Customer, Product) :-
    review(Customer, Shared, 5),
    review(Other, Shared, 5),
    Other \== Customer,
    review(Other, Product, 5),
    customer(Customer, City),
    customer(Other, City),
    \+ bought(Customer, Product).
