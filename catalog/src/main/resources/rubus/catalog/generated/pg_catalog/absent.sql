-- The views of objects that cannot be created, and of work that is never done.

CREATE VIEW pg_policies OID 12018 (
    schemaname name, tablename name, policyname name, permissive text, roles name[], cmd text, qual text,
    with_check text
);

CREATE VIEW pg_rules OID 12023 (
    schemaname name, tablename name, rulename name, definition text
);

CREATE VIEW pg_stats_ext OID 12058 (
    schemaname name, tablename name, statistics_schemaname name, statistics_name name, statistics_owner name,
    attnames name[], exprs text[], kinds char[], inherited bool, n_distinct text, dependencies text,
    most_common_vals text[], most_common_val_nulls bool[], most_common_freqs float8[],
    most_common_base_freqs float8[]
);

CREATE VIEW pg_stats_ext_exprs OID 12063 (
    schemaname name, tablename name, statistics_schemaname name, statistics_name name, statistics_owner name,
    expr text, inherited bool, null_frac float4, avg_width int4, n_distinct float4, most_common_vals anyarray,
    most_common_freqs float4[], histogram_bounds anyarray, correlation float4, most_common_elems anyarray,
    most_common_elem_freqs float4[], elem_count_histogram float4[]
);

CREATE VIEW pg_publication_tables OID 12068 (
    pubname name, schemaname name, tablename name, attnames name[], rowfilter text
);

CREATE VIEW pg_prepared_xacts OID 12090 (
    transaction xid, gid text, prepared timestamptz, owner name, database name
);

CREATE VIEW pg_seclabels OID 12099 (
    objoid oid, classoid oid, objsubid int4, objtype text, objnamespace oid, objname text, provider text, label text
);

CREATE VIEW pg_user_mappings OID 12327 (
    umid oid, srvid oid, srvname name, umuser oid, usename name, umoptions text[]
);

CREATE VIEW pg_replication_slots OID 12257 (
    slot_name name, plugin name, slot_type text, datoid oid, database name, temporary bool, active bool,
    active_pid int4, xmin xid, catalog_xmin xid, restart_lsn pg_lsn, confirmed_flush_lsn pg_lsn, wal_status text,
    safe_wal_size int8, two_phase bool
);

CREATE VIEW pg_replication_origin_status OID 12332 (
    local_id oid, external_id text, remote_lsn pg_lsn, local_lsn pg_lsn
);

CREATE VIEW pg_stat_replication OID 12227 (
    pid int4, usesysid oid, usename name, application_name text, client_addr text, client_hostname text,
    client_port int4, backend_start timestamptz, backend_xmin xid, state text, sent_lsn pg_lsn, write_lsn pg_lsn,
    flush_lsn pg_lsn, replay_lsn pg_lsn, write_lag interval, flush_lag interval, replay_lag interval,
    sync_priority int4, sync_state text, reply_time timestamptz
);

CREATE VIEW pg_stat_replication_slots OID 12262 (
    slot_name text, spill_txns int8, spill_count int8, spill_bytes int8, stream_txns int8, stream_count int8,
    stream_bytes int8, total_txns int8, total_bytes int8, stats_reset timestamptz
);

CREATE VIEW pg_stat_wal_receiver OID 12236 (
    pid int4, status text, receive_start_lsn pg_lsn, receive_start_tli int4, written_lsn pg_lsn, flushed_lsn pg_lsn,
    received_tli int4, last_msg_send_time timestamptz, last_msg_receipt_time timestamptz, latest_end_lsn pg_lsn,
    latest_end_time timestamptz, slot_name text, sender_host text, sender_port int4, conninfo text
);

CREATE VIEW pg_stat_subscription OID 12244 (
    subid oid, subname name, pid int4, relid oid, received_lsn pg_lsn, last_msg_send_time timestamptz,
    last_msg_receipt_time timestamptz, latest_end_lsn pg_lsn, latest_end_time timestamptz
);

CREATE VIEW pg_stat_subscription_stats OID 12336 (
    subid oid, subname name, apply_error_count int8, sync_error_count int8, stats_reset timestamptz
);

CREATE VIEW pg_stat_user_functions OID 12275 (
    funcid oid, schemaname name, funcname name, calls int8, total_time float8, self_time float8
);
