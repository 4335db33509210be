-- Views that tools list objects from. What the server does not count is NULL.

CREATE VIEW pg_stat_database OID 12266 (
    datid oid, datname name, numbackends int4, xact_commit int8, xact_rollback int8, blks_read int8, blks_hit int8,
    tup_returned int8, tup_fetched int8, tup_inserted int8, tup_updated int8, tup_deleted int8, conflicts int8,
    temp_files int8, temp_bytes int8, deadlocks int8, checksum_failures int8, checksum_last_failure timestamptz,
    blk_read_time float8, blk_write_time float8, session_time float8, active_time float8,
    idle_in_transaction_time float8, sessions int8, sessions_abandoned int8, sessions_fatal int8,
    sessions_killed int8, stats_reset timestamptz
) AS
SELECT d.oid AS datid, d.datname, (SELECT count(*) FROM pg_stat_activity a WHERE a.datid = d.oid) AS numbackends
FROM pg_database d;

CREATE VIEW pg_stat_all_indexes OID 12183 (
    relid oid, indexrelid oid, schemaname name, relname name, indexrelname name, idx_scan int8, idx_tup_read int8,
    idx_tup_fetch int8
) AS
SELECT t.oid AS relid, i.oid AS indexrelid, n.nspname AS schemaname, t.relname, i.relname AS indexrelname
FROM pg_index x
    JOIN pg_class t ON t.oid = x.indrelid
    JOIN pg_class i ON i.oid = x.indexrelid
    JOIN pg_namespace n ON n.oid = t.relnamespace;

CREATE VIEW pg_stat_sys_indexes OID 12188 (
    relid oid, indexrelid oid, schemaname name, relname name, indexrelname name, idx_scan int8, idx_tup_read int8,
    idx_tup_fetch int8
) AS
SELECT * FROM pg_stat_all_indexes WHERE relid IN (SELECT relid FROM pg_stat_sys_tables);

CREATE VIEW pg_stat_user_indexes OID 12192 (
    relid oid, indexrelid oid, schemaname name, relname name, indexrelname name, idx_scan int8, idx_tup_read int8,
    idx_tup_fetch int8
) AS
SELECT * FROM pg_stat_all_indexes WHERE relid IN (SELECT relid FROM pg_stat_user_tables);
