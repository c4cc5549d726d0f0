% Eight atoms and sixteen axioms, where a valid step can be a detour, a dead end or a loop.
% Nothing proves g, so every step that leaves g to prove is a dead end.

axiom(a).
axiom((g -> b)).
axiom((c -> b)).
axiom((a -> b)).
axiom((b -> c)).
axiom((d -> c)).
axiom((g -> d)).
axiom((c -> d)).
axiom((b -> d)).
axiom((e -> ~g)).
axiom((e -> ~d)).
axiom((e -> ~b)).
axiom((~e -> f)).
axiom((~f -> ~c)).
axiom((h -> ~f)).
axiom((h -> e)).
