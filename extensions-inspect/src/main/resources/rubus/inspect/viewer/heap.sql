-- name: heap-size
SELECT pg_relation_size($1::oid) / current_setting('block_size')::int AS pages

-- name: heap-pages
SELECT block, h.lower, h.upper, h.pagesize AS size, v.all_visible, v.all_frozen
FROM generate_series($2::int8, $3::int8, $4::int8) block,
    page_header(get_raw_page($1::oid::regclass::text, block)) h,
    pg_visibility_map($1::oid::regclass, block) v
ORDER BY block

-- name: heap-items
SELECT lp, lp_flags, lp_off, lp_len, t_xmin, t_xmax, t_ctid,
    (SELECT array_to_string(raw_flags, ' ') FROM heap_tuple_infomask_flags(t_infomask, t_infomask2)) AS flags,
    (SELECT string_agg(coalesce(encode(substr(value, 1, 64), 'hex'), 'null'), ' ' ORDER BY place)
        FROM unnest(t_attrs) WITH ORDINALITY a (value, place)) AS attributes
FROM heap_page_item_attrs(get_raw_page($1::oid::regclass::text, $2::int8), $1::oid::regclass)
ORDER BY lp
