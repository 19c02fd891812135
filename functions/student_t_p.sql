select least({{ student_two_tails('t', 'df') }}, 1) as p
where df > 0.999
