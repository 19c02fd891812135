with messages as (
    select
        trajectory_id,
        message_index,
        -- A piece is some text and the one brace that ends it.
        regexp_extract_all(intricate_text, '[^{}]*[{}]') as pieces
    from {{ ref('int_message_scans') }}
    where intricate_text is not null
),

pieces as (
    select
        trajectory_id,
        message_index,
        unnest(pieces) as piece,
        generate_subscripts(pieces, 1) as piece_number
    from messages
),

-- A brace and the one that balances it share a level, with no other brace of that level between.
levelled as (
    select
        *,
        sum(case when right(piece, 1) = '{' then 1 else -1 end) over so_far
        + case when right(piece, 1) = '}' then 1 else 0 end as brace_level,
        cast(sum(length(piece)) over so_far as bigint) as brace_offset
    from pieces
    window so_far as (
        partition by trajectory_id, message_index
        order by piece_number rows unbounded preceding
    )
),

spans as (
    select
        *,
        lead(brace_offset) over same_level - brace_offset + 1 as span,
        lead(piece_number) over same_level - piece_number as n_pieces_inside
    from levelled
    window same_level as (
        partition by trajectory_id, message_index, brace_level order by piece_number
    )
),

boxes as (
    select
        *,
        case
            when
                span <= {{ max_box_span() }}
                and regexp_matches(piece, '{{ box_opener_pattern() }}$')
                then n_pieces_inside
            else 0
        end as n_pieces_to_join
    from spans
),

-- Joining pieces, rather than cutting the text at offsets, keeps the cost linear in its length.
contents as (
    select
        trajectory_id,
        message_index,
        piece_number,
        n_pieces_to_join,
        string_agg(piece, '') over (
            partition by trajectory_id, message_index
            order by piece_number
            rows between 1 following and n_pieces_to_join following
        ) as with_closing_brace
    from boxes
)

select
    trajectory_id,
    message_index,
    piece_number as box_order,
    left(with_closing_brace, length(with_closing_brace) - 1) as answer
from contents
where n_pieces_to_join > 0
