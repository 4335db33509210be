-- Keys, bounds, attaching and detaching, and what the catalogs say.
CREATE TABLE m (id int NOT NULL, day date NOT NULL, note text DEFAULT 'none', CONSTRAINT positive CHECK (id > 0), PRIMARY KEY (id, day)) PARTITION BY RANGE (day);
CREATE TABLE m1 PARTITION OF m FOR VALUES FROM (MINVALUE) TO ('2020-01-01');
CREATE TABLE m2 PARTITION OF m (note DEFAULT 'two' NOT NULL, CHECK (id < 100)) FOR VALUES FROM ('2020-01-01') TO (date '2020-01-01' + 31);
CREATE TABLE m3 PARTITION OF m FOR VALUES FROM ('2020-03-01') TO ('2020-04-01') PARTITION BY LIST (id);
CREATE TABLE m31 PARTITION OF m3 FOR VALUES IN (1, 2, 1);
CREATE TABLE m32 PARTITION OF m3 DEFAULT;
CREATE TABLE md PARTITION OF m DEFAULT;
CREATE INDEX ON m (lower(note));
CREATE VIEW tree AS
SELECT c.relname, c.relkind, c.relispartition, i.inhparent::regclass::text AS parent, pg_get_expr(c.relpartbound, c.oid) AS bound, pg_get_partkeydef(c.oid) AS key
FROM pg_class c LEFT JOIN pg_inherits i ON i.inhrelid = c.oid
WHERE c.relnamespace = current_schema::text::regnamespace AND c.relkind <> 'v' ORDER BY 1;
SELECT * FROM tree;
SELECT relname, pg_get_partition_constraintdef(oid) FROM pg_class WHERE relname IN ('m', 'm1', 'm2', 'm31', 'm32', 'md') AND pg_table_is_visible(oid) ORDER BY 1;
SELECT partrelid::regclass::text, partstrat, partnatts, partdefid::regclass::text, partattrs FROM pg_partitioned_table ORDER BY 1;
SELECT conname, contype, conislocal, coninhcount FROM pg_constraint WHERE conrelid = 'm2'::regclass ORDER BY 1;
SELECT attname, attnotnull, attislocal, attinhcount FROM pg_attribute WHERE attrelid = 'm2'::regclass AND attnum > 0 ORDER BY 1;
SELECT relid::text, parentrelid::text, isleaf, level FROM pg_partition_tree('m') ORDER BY 1;
SELECT relid::text, level FROM pg_partition_tree('m_pkey') ORDER BY 1;
SELECT relid::text FROM pg_partition_ancestors('m31');
SELECT pg_partition_root('m31')::text, pg_partition_root('tree')::text;
SELECT pg_get_indexdef('m_pkey'::regclass, 0, true), pg_get_indexdef('m31_lower_idx'::regclass, 0, true);

-- Bad keys.
CREATE TABLE bad (a int) PARTITION BY RANGE (b);
CREATE TABLE bad (a int) PARTITION BY RANGE (ctid);
CREATE TABLE bad (a int) PARTITION BY other (a);
CREATE TABLE bad (a int, b int) PARTITION BY LIST (a, b);
CREATE TABLE bad (a int) PARTITION BY RANGE ((a + random()));
CREATE TABLE bad (a int) PARTITION BY RANGE ((1));
CREATE TABLE bad (a int) PARTITION BY RANGE (sum(a));
CREATE TABLE bad (a json) PARTITION BY RANGE (a);
CREATE TABLE bad (a int, b int GENERATED ALWAYS AS (a) STORED) PARTITION BY RANGE (b);
CREATE TABLE bad (a int PRIMARY KEY, b int) PARTITION BY RANGE (b);
CREATE TABLE bad (a int UNIQUE) PARTITION BY RANGE ((a + 1));
CREATE UNIQUE INDEX ON m (id);

-- Bad bounds.
CREATE TABLE bad PARTITION OF m FOR VALUES FROM ('2020-01-15') TO ('2020-02-15');
CREATE TABLE bad PARTITION OF m FOR VALUES FROM ('2021-01-15') TO ('2021-01-15');
CREATE TABLE bad PARTITION OF m FOR VALUES FROM (NULL) TO ('2021-01-15');
CREATE TABLE bad PARTITION OF m FOR VALUES FROM (1) TO (2);
CREATE TABLE bad PARTITION OF m FOR VALUES FROM (day) TO (MAXVALUE);
CREATE TABLE bad PARTITION OF m FOR VALUES FROM ('2021-01-01', 1) TO (MAXVALUE);
CREATE TABLE bad PARTITION OF m FOR VALUES FROM ((SELECT current_date)) TO (MAXVALUE);
CREATE TABLE bad PARTITION OF m FOR VALUES IN ('2021-01-01');
CREATE TABLE bad PARTITION OF m DEFAULT;
CREATE TABLE bad PARTITION OF m3 FOR VALUES IN (3, 2);
CREATE TABLE bad PARTITION OF m1 DEFAULT;
CREATE TABLE bad PARTITION OF m3 (other NOT NULL) FOR VALUES IN (3);
CREATE TEMP TABLE bad PARTITION OF m3 FOR VALUES IN (3);
INSERT INTO m VALUES (1, '2020-02-10');
CREATE TABLE bad PARTITION OF m FOR VALUES FROM ('2020-02-01') TO ('2020-03-01');

-- Attaching a table with another order of columns.
CREATE TABLE late (id int NOT NULL, gone int, note text, day date);
ALTER TABLE m ATTACH PARTITION late FOR VALUES FROM ('2021-01-01') TO (MAXVALUE);
ALTER TABLE late DROP gone;
ALTER TABLE m ATTACH PARTITION late FOR VALUES FROM ('2021-01-01') TO (MAXVALUE);
ALTER TABLE late ALTER day SET NOT NULL;
ALTER TABLE m ATTACH PARTITION late FOR VALUES FROM ('2021-01-01') TO (MAXVALUE);
ALTER TABLE late ADD CONSTRAINT positive CHECK (id > 0);
CREATE INDEX late_own ON late (lower(note));
INSERT INTO late VALUES (5, 'x', '2020-12-31');
ALTER TABLE m ATTACH PARTITION late FOR VALUES FROM ('2021-01-01') TO (MAXVALUE);
UPDATE late SET day = day + 1;
ALTER TABLE m ATTACH PARTITION late FOR VALUES FROM ('2021-01-01') TO (MAXVALUE);
ALTER TABLE m ATTACH PARTITION late FOR VALUES FROM ('2021-01-01') TO (MAXVALUE);
ALTER TABLE m3 ATTACH PARTITION m FOR VALUES IN (9);
ALTER TABLE m ATTACH PARTITION tree DEFAULT;
ALTER TABLE m1 ATTACH PARTITION late DEFAULT;
SELECT * FROM tree WHERE relname LIKE 'late%';
INSERT INTO m VALUES (5, '2021-01-01');

-- ALTER TABLE goes down the tree, and a partition cannot leave its parent's ways.
ALTER TABLE m ADD amount int NOT NULL DEFAULT 7 CHECK (amount > 0), ADD twice int GENERATED ALWAYS AS (id * 2) STORED;
ALTER TABLE m ALTER amount TYPE numeric USING amount / 2.0, ALTER note SET DEFAULT 'new';
ALTER TABLE m RENAME note TO remark;
ALTER TABLE m RENAME CONSTRAINT positive TO above_zero;
INSERT INTO m31 (id, day) VALUES (2, '2020-03-02');
SELECT tableoid::regclass::text, * FROM m ORDER BY day;
SELECT * FROM late;
INSERT INTO late (id, day) VALUES (-1, '2022-01-01');
ALTER TABLE m ADD CONSTRAINT small CHECK (id < 5);
ALTER TABLE m ADD CONSTRAINT small CHECK (id < 5) NOT VALID;
ALTER TABLE m VALIDATE CONSTRAINT small;
ALTER TABLE m DROP CONSTRAINT small, DROP twice;
SELECT conname FROM pg_constraint WHERE conrelid = 'm31'::regclass ORDER BY 1;
ALTER TABLE m1 ADD other int;
ALTER TABLE m1 DROP amount;
ALTER TABLE m1 RENAME amount TO other;
ALTER TABLE m1 ALTER amount TYPE int;
ALTER TABLE m1 ALTER amount DROP NOT NULL;
ALTER TABLE m1 DROP CONSTRAINT above_zero;
ALTER TABLE m1 DROP CONSTRAINT m1_pkey;
DROP INDEX m1_lower_idx;
ALTER TABLE m DROP day;
ALTER TABLE m ALTER id TYPE bigint;
ALTER TABLE ONLY m ADD other int;
ALTER TABLE ONLY m DROP amount;
ALTER TABLE ONLY m ADD CHECK (id <> 4);
ALTER TABLE ONLY m ALTER remark SET NOT NULL;
CREATE INDEX CONCURRENTLY ON m (amount);
TRUNCATE ONLY m;
REINDEX TABLE m;
REINDEX INDEX CONCURRENTLY m_lower_idx;
VACUUM ANALYZE m;

ALTER TABLE m DETACH PARTITION m31;
ALTER TABLE m DETACH PARTITION late;
INSERT INTO late (id, day) VALUES (6, '2000-01-01');
ALTER TABLE late DROP CONSTRAINT above_zero;
DROP INDEX m_lower_idx;
DROP TABLE m3, md;
SELECT * FROM tree;
SELECT count(*) FROM m;
DROP TABLE m, late;

-- The steps of a dump: indexes are made one by one, and then attached.
CREATE TABLE p (a int NOT NULL, b text) PARTITION BY LIST (a);
CREATE TABLE p1 PARTITION OF p FOR VALUES IN (1, -1, NULL);
CREATE TABLE p2 PARTITION OF p FOR VALUES IN (2);
ALTER TABLE ONLY p ADD PRIMARY KEY (a);
ALTER TABLE ONLY p1 ADD PRIMARY KEY (a);
ALTER TABLE ONLY p2 ADD PRIMARY KEY (a);
CREATE INDEX p_b ON ONLY p (b);
CREATE INDEX p1_b ON p1 (a, b);
ALTER INDEX p_pkey ATTACH PARTITION p1_pkey;
SELECT indexrelid::regclass::text, indisvalid FROM pg_index WHERE indrelid = 'p'::regclass ORDER BY 1;
ALTER INDEX p_pkey ATTACH PARTITION p2_pkey;
ALTER INDEX p_b ATTACH PARTITION p1_b;
ALTER INDEX p_b ATTACH PARTITION p_pkey;
SELECT indexrelid::regclass::text, indisvalid FROM pg_index WHERE indrelid = 'p'::regclass ORDER BY 1;
SELECT * FROM tree;
DROP TABLE p;

-- Keys of several parts, of expressions and of other types.
CREATE TYPE mood AS ENUM ('sad', 'fine', 'glad');
CREATE TABLE k (a bigint, b text, c numeric, d mood) PARTITION BY RANGE (a, lower(b), (c + 1));
CREATE TABLE k1 PARTITION OF k FOR VALUES FROM (1, 'it''s', 1.5) TO (1, 'z', MAXVALUE) PARTITION BY LIST (d);
CREATE TABLE k2 PARTITION OF k FOR VALUES FROM (2, MINVALUE, MINVALUE) TO (5, 'a', 3);
CREATE TABLE bad PARTITION OF k FOR VALUES FROM (7, MINVALUE, 0) TO (8, 'a', 3);
CREATE TABLE k11 PARTITION OF k1 FOR VALUES IN ('sad', 'glad');
ALTER TYPE mood RENAME VALUE 'sad' TO 'blue';
INSERT INTO k VALUES (1, 'M', 0, 'blue') RETURNING tableoid::regclass::text;
INSERT INTO k VALUES (1, 'M', 0, 'fine');
INSERT INTO k VALUES (1, 'A', NULL, 'fine');
SELECT * FROM tree;
DROP TYPE mood;
DROP TYPE mood CASCADE;
SELECT relname FROM tree;
DROP TABLE k;
DROP VIEW tree;
