{{ parsed_model_calls(
    source('translated', 'translated_records_model_calls'), {'is_total': 'boolean'}
) }}
