:- module(shop, [main/1, bought/2, fans/2, neighbour/2, spent/2]).
:- initialization(main, main).

main([Report]) :-
    forall(town(Town), report(Report, Town)),
    halt(0).

report(sales, Town) :-
    forall(lives(Customer, Town),
           (   spent(Customer, Total),
               format("~w spent ~d~n", [Customer, Total])
           )),
    forall(lives(Customer, Town),
           (   once(neighbour(Customer, Other))
           ->  format("~w lives near ~w~n", [Customer, Other])
           ;   true
           )),
    forall(product(Product, _),
           (   setof(Fan, fans(Product, Fan), Fans)
           ->  format("~w: ~w~n", [Product, Fans])
           ;   true
           )).

spent(Customer, Total) :-
    aggregate_all(sum(Price), ( bought(Customer, Product), product(Product, Price) ), Total).

bought(Customer, Product) :-
    product(Product, _),
    order(Order, Customer),
    line(Order, Product).

fans(Product, Fan) :-
    lives(Fan, _),
    order(Order, Fan),
    product(Product, _),
    line(Order, Product).

neighbour(Customer, Other) :-
    lives(Other, Town),
    lives(Customer, Town),
    Other \== Customer.

town(köln).  town('São Paulo').

lives(ann, köln).  lives(bo, köln).  lives(zoë, köln).
lives('Di Wu', 'São Paulo').  lives(ed, 'São Paulo').

product(tea, 3).  product(jam, 4).  product(oil, 9).  product(rye, 2).  product(fig, 5).

order(1, ann).  order(2, bo).  order(3, zoë).  order(4, 'Di Wu').  order(5, ed).  order(6, ann).

line(1, tea).  line(1, jam).  line(2, oil).  line(3, tea).  line(4, rye).  line(5, fig).
line(6, oil).
