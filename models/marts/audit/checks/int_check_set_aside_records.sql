{{ check(
    ref('int_set_aside_counts'), about='collection', where='not is_duplicate',
    warn='n_set_aside > 0', touches='cells',
    severity=ratio('n_set_aside', 'n_records'),
    summary=[
        ('warns', "{n_set_aside of n_records} records were not loaded ({reasons};
            {n_unreadable:count} unreadable)."),
        ('not warns', "None of {n_records:count} records was set aside, apart from retries, states
            carried over after a pass, and what other checks report."),
    ],
    detail=[('warns', "They are in {files}. Unless its run was logged again, each is missing from a
        denominator.")],
    advice="Repair or rerun what `set_aside_records` lists.",
    needs="a record",
) }}
