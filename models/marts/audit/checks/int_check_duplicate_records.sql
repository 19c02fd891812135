{{ check(
    ref('int_set_aside_counts'), about='collection', where='is_duplicate',
    warn='n_set_aside > 0', touches='cells',
    severity=ratio('n_set_aside', 'n_records'),
    summary=[
        ('warns', "{n_set_aside of n_records} records repeat another and were not counted."),
        ('not warns', "None of {n_records:count} records repeats another."),
    ],
    detail=[('warns', "They are in {files}.")],
    advice="If they are separate runs, the figures leave them out: give them their own collection or
        replicate. `set_aside_records` lists them.",
    needs="a record",
) }}
