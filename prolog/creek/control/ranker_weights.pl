:- module(creek_ranker_weights, [direct_weights/1, hidden_unit/1]).
direct_weights([-0.3,-1.0,-0.2,1.0,0,0,0.3,0.3,0.2,0,-0.5,0,0,0]).
:- dynamic hidden_unit/1.
