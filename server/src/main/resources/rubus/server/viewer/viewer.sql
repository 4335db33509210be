-- name: databases
SELECT datname AS name FROM pg_database WHERE datallowconn AND NOT datistemplate ORDER BY datname

-- name: segments
SELECT content AS number FROM gp_segment_configuration WHERE content >= 0 ORDER BY content

-- name: tables
SELECT c.oid, n.nspname AS schema, c.relname AS name, a.amname AS method
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace JOIN pg_am a ON a.oid = c.relam
WHERE c.relkind IN ('r', 'm') AND c.oid >= 16384 AND c.relpersistence <> 't'
ORDER BY n.nspname, c.relname

-- name: columns
SELECT attnum AS number, attname AS name, atttypid::regtype AS type, attlen AS length, attisdropped AS dropped
FROM pg_attribute WHERE attrelid = $1::oid AND attnum > 0 ORDER BY attnum

-- name: snapshots
SELECT pid, usename AS role, state, query, backend_xid AS xid, backend_xmin AS xmin,
    age(backend_xid) AS xid_age, age(backend_xmin) AS xmin_age, pid = pg_backend_pid() AS is_own
FROM pg_stat_activity
WHERE backend_xid IS NOT NULL OR backend_xmin IS NOT NULL OR pid = pg_backend_pid()
ORDER BY greatest(age(backend_xid), age(backend_xmin)) DESC, pid
