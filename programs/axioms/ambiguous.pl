% Desai and Miikkulainen, section 6.2: the goal a is an axiom, and also follows from b.

axiom(a).
axiom((a -> b)).
axiom((b -> a)).
axiom((b -> c)).
