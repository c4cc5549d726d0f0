% The goals of flights.pl already stand in a careful order for every query.

:- include(flights).
