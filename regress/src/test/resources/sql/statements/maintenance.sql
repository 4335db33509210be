-- VACUUM, ANALYZE, CLUSTER and REINDEX: what they leave behind, and what they refuse.
CREATE TABLE items (id int PRIMARY KEY, kind int, label text, tags int[], unset date);
INSERT INTO items SELECT g, g % 10, 'v' || g % 200, ARRAY[g % 3], NULL FROM generate_series(1, 3000) g;
ALTER TABLE items ALTER kind SET STATISTICS 5;
ANALYZE items;
SELECT attname, null_frac, avg_width, n_distinct, left(most_common_vals::text, 30), most_common_freqs[1:2],
    left(histogram_bounds::text, 30)
FROM pg_stats WHERE schemaname = current_schema() AND tablename = 'items' ORDER BY attname;
SELECT relname, reltuples, relpages > 0 FROM pg_class WHERE oid IN ('items'::regclass, 'items_pkey'::regclass) ORDER BY 1;

-- A value that is stored out of line is found through an index that REINDEX TABLE rebuilds too.
UPDATE items SET label = (SELECT string_agg(md5(g::text), '' ORDER BY g) FROM generate_series(1, 3000) g) WHERE id = 7;
DELETE FROM items WHERE id > 1000;
VACUUM items;
REINDEX TABLE items;
SELECT count(*), sum(id), md5(max(label) FILTER (WHERE id = 7)) FROM items WHERE id < 2000;
BEGIN;
REINDEX TABLE items;
CLUSTER items USING items_pkey;
ROLLBACK;
VACUUM (FULL, ANALYZE) items;
REINDEX TABLE CONCURRENTLY items;
SELECT count(*), sum(id), md5(max(label) FILTER (WHERE id = 7)) FROM items WHERE id < 2000;
SELECT conname, conindid::regclass FROM pg_constraint WHERE conrelid = 'items'::regclass;
SELECT pg_stat_get_live_tuples('items'::regclass) > 0;

-- A concurrent build that fails leaves an invalid index, which gets in nobody's way.
CREATE TABLE twins (n int);
REINDEX TABLE twins;
REINDEX TABLE CONCURRENTLY twins;
INSERT INTO twins VALUES (1), (1), (2);
CREATE UNIQUE INDEX CONCURRENTLY twins_n ON twins (n);
SELECT pg_relation_size('twins_n'), pg_total_relation_size('twins') > 0;
INSERT INTO twins VALUES (1);
VACUUM ANALYZE twins;
VACUUM FULL twins;
CLUSTER twins USING twins_n;
REINDEX INDEX CONCURRENTLY twins_n;
SELECT indexrelid::regclass::text, indisvalid, indisready FROM pg_index WHERE indrelid = 'twins'::regclass ORDER BY 1;
DROP INDEX CONCURRENTLY twins_n_ccnew;
DELETE FROM twins WHERE n = 1;
REINDEX INDEX CONCURRENTLY twins_n;
INSERT INTO twins VALUES (2);
DROP INDEX CONCURRENTLY twins_n;
INSERT INTO twins VALUES (2);

VACUUM (PARALLEL 2, FULL) items;
VACUUM items (id);
VACUUM items_pkey;
ANALYZE items (nothing);
CLUSTER items_pkey;
CLUSTER twins;
REINDEX TABLE items_pkey;
REINDEX INDEX items;
DROP INDEX CONCURRENTLY items_pkey;
BEGIN;
VACUUM items;
ROLLBACK;
