{{ parsed_tool_calls(source('mapped', 'mapped_runs_tool_calls')) }}
