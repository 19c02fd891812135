select least({{ student_two_tails('t', 'df') }}, 1) as p
where {{ are_counts(['df']) }} and df > 0
