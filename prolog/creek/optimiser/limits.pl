:- module(creek_limits,
          [ threshold/2,                % ?Name, ?Most
            share/2                     % ?Name, ?Share
          ]).
:- set_module(base(system)).

/** <module> The optimiser's limits, each with its reason

None of them can change an answer. Past one, code stays as written, a search
settles for less, or a cache starts again.
*/

%!  threshold(?Name, ?Most:integer) is nondet.

% What is rewritten at all
threshold(site_goals, 1000).              % Deciding each move takes time with the square of this
threshold(copied_clauses, 2000).          % A copy doubles the time to load them
threshold(ordered_clauses, 20).           % Beyond this, indexing chooses among clauses
threshold(unfolded_body, 12).             % A call costs little beside a longer body
threshold(searched_goals, 60).            % The search for an order keeps too few of the paths
threshold(inline_values, 12).             % A longer disjunction is slower than an index
threshold(tested_values, 6).              % Each value repeats the tests that follow it
threshold(long_search, 40).               % Some call thrashes in any order of more goals
threshold(busy_calls, 500).               % Fewer calls do not repay loading a copy
threshold(entry_ports, 20).               % For each module that an entry checks
threshold(ports_a_tick, 25_000).          % A built-in's one port may take any time
threshold(added_predicates, 400).         % By one pass; each adds to the time to load
threshold(encoded_goals, 40).             % The paper's encoding grows with the square of this
threshold(keyed_clauses, 300).            % Of an index on clauses, each repeated for its keys
threshold(lookahead_steps, 400).          % To find those keys, for one clause
threshold(skipped_calls, 1).              % By such an index, on average: it is one call itself

% Specialising
threshold(specialisations, 60).           % For one predicate; each adds to the time to load
threshold(unfolded_clauses, 300).         % Of a callee: each copy of it has as many
threshold(nested_closures, 3).            % A continuation may grow without end
threshold(pattern_size, 400).             % So may a goal that is passed on; in subterms
threshold(unfoldings, 300).               % In one clause: rules that share rules would multiply
threshold(interpreted_steps, 4).          % Saving fewer is not worth a run to measure it
threshold(evaluation_inferences, 20_000_000). % For all of one partial evaluation
threshold(inlined_goals, 6).              % A call costs little beside more
threshold(inlining_depth, 3).             % Each level may multiply the goals by that

threshold(calls_a_clause, 50).            % Fewer do not repay loading one more copy of it
threshold(variants, 3).                   % Of a predicate, for calls with different results
threshold(repeated_goals, 8).             % By one split of fused clauses; each adds to the load
threshold(chained_keys, 10).              % Comparing with more in turn is slower than an index
threshold(fused_variables, 48).           % Each is a cell of every frame of a deep recursion
% Calling patterns
threshold(enumerated_inputs, 4).          % The patterns double with each input
threshold(planned_patterns, 14).          % A call tries their guards one after another
threshold(guarded_patterns, 12).          % The same in the OMI, where a hash finds the others

% Samples
threshold(observed_calls, 128).           % Of a situation: the teacher runs each in every order
threshold(observed_cells, 100_000).       % Of its first call: copying costs more than running it
threshold(timed_calls, 24).               % Of a pattern: every plan is timed on them
threshold(stored_calls, 12).              % Of a pattern, in a model file
threshold(stored_characters, 2000).       % Of each of those
threshold(probed_rows, 12).               % The ranker must answer in milliseconds
threshold(probed_answers, 200).           % So it counts no further
threshold(drawn_answers, 200_000).        % `creek sample` holds them all in memory
threshold(sampled_cells, 2_000_000).      % Of a predicate's calls in a real run: 16 MB
threshold(all_sampled_cells, 16_000_000). % Of all predicates together
threshold(watched_calls, 20_000).         % Of a predicate: watching a call takes a microsecond

% Inferences, of which ten million take about a second
threshold(probe_inferences, 20_000).      % For the ranker to try one goal
threshold(search_inferences, 3_000_000).  % For the teacher to try one goal or order
threshold(replay_inferences, 500_000).    % To run one sampled call again, observed
threshold(timing_inferences, 5_000_000).  % To time one plan
threshold(planning_inferences, 30_000).   % What it costs the OMI to plan a query
threshold(remembered_inferences, 60).     % A cheaper call is as quick to run as to look up

% Searching for an order
threshold(exact_goals, 12).               % There are 2^N sets of goals
threshold(permuted_options, 5).           % There are N! orders

% Joins that the OMI orders by counts alone
threshold(join_variables, 60).            % A set of them is one small integer
threshold(join_goals, 40).                % Ranking takes time with the square of this
threshold(join_calls, 300_000).           % More repay asking the ranker, which sees real answers
threshold(counted_rows, 200_000).         % Counting a larger table takes longer than the ranker
threshold(cached_lookups, 10_000).        % Keeps memory flat under ever new constants

% Learning to search
threshold(searched_inferences, 2000).     % If no sample takes as many, there is nothing to gain
threshold(sample_inferences, 400_000).    % For the teacher to solve one sample, at first
threshold(search_samples, 48).            % Each is solved several times
threshold(shared_samples, 5).             % So few are all taught, and all raced
threshold(raced_samples, 16).             % Each is solved by some hundred searches
threshold(step_inferences, 40).           % What copying and queueing a step takes, uncounted
threshold(grown_samples, 6).              % Judged again, or made larger: each takes many runs
threshold(search_rounds, 3).              % Later ones seldom solve more
threshold(judging_inferences, 5000).      % A step is bad if its answer takes more
threshold(judged_decisions, 24).          % Of one answer: each sibling is searched
threshold(taught_decisions, 240).         % Every feature is measured on all their steps
threshold(offered_features, 200).         % The same
threshold(tabled_elements, 120).          % Scoring a step scans them for each element of a state
threshold(search_percent, 100).           % Of the written speed on small samples; the gain grows

% Memory
threshold(repeated_cells, 40).            % A larger call that comes again is likely a whole input
threshold(listed_answers, 10_000).        % Of a part that is solved once
threshold(numbered_rows, 20_000).         % Of a view that only spares counting a few answers again
threshold(view_lookups, 4).               % A view of more stores answers rather than an index
threshold(view_goals, 8).                 % The same with its tests
threshold(view_rows, 400_000).            % About 60 MB
threshold(cached_queries, 2000).          % Keeps the OMI's memory flat under ever new queries
threshold(cached_plans, 20_000).          % The same under ever new situations

%!  share(?Name, ?Share:float) is nondet.
%
%   Parts of a time.

share(noise, 0.05).                       % Two measures of one program differ by as much
share(allowed(measured), 0.95).           % Of the time before a rewrite, for it to be kept
share(allowed(scaling), 1.05).            % An index gains more on larger data than in training
share(allowed(cheap), 1.15).              % A cheap pass may open the way for others
share(measurable, 0.03).                  % Of a run: a gain in less is lost in the noise
share(lookups, 0.1).                      % The same for a hashed copy, which slows each change
share(planned, 0.8).                      % Of the written goals' time, for a plan to be kept
share(merged, 1.25).                      % Of a plan's time, for a more general one to replace it
