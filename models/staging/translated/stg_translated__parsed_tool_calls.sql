{{ parsed_tool_calls(source('translated', 'translated_records_tool_calls')) }}
