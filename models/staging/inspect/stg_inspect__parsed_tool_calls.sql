{{ parsed_tool_calls(source('inspect_landing', 'inspect_samples_tool_calls')) }}
