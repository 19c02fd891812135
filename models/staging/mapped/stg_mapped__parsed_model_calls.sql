{{ parsed_model_calls(source('mapped', 'mapped_runs_model_calls')) }}
