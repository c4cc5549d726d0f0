% Journeys in a timetable, in a program that is already well ordered. Model-written.
% Generated: flight(Flight, From, To, Departs, Arrives), in minutes; fare(Flight, Price);
% and transfer_time(Airport, Minutes).

:- ensure_loaded(flights_facts).

journey(From, To, Earliest, _, [Flight]) :-
    flight(Flight, From, To, Departs, _),
    Departs >= Earliest.
journey(From, To, Earliest, Changes, [Flight|Flights]) :-
    Changes > 0,
    Fewer is Changes - 1,
    flight(Flight, From, Via, Departs, Arrives),
    Departs >= Earliest,
    Via \== To,
    transfer_time(Via, Minutes),
    Ready is Arrives + Minutes,
    journey(Via, To, Ready, Fewer, Flights).

price([], 0).
price([Flight|Flights], Total) :-
    fare(Flight, Price),
    price(Flights, Rest),
    Total is Price + Rest.

affordable(From, To, Budget, Flights) :-
    journey(From, To, 0, 2, Flights),
    price(Flights, Total),
    Total =< Budget.

day_trip(Home, Place, Out, Back) :-
    flight(Out, Home, Place, _, Arrives),
    flight(Back, Place, Home, Departs, _),
    Departs - Arrives >= 360.
