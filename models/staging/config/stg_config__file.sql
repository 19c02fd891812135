select record from {{ source('landing', 'config') }}
