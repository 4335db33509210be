CREATE TABLE t (id int PRIMARY KEY, v int);
INSERT INTO t VALUES (1, 1), (2, 2);
CREATE VIEW small AS SELECT id, v, v * 2 AS twice FROM t WHERE v < 10;
CREATE MATERIALIZED VIEW m AS SELECT * FROM small;
CREATE UNIQUE INDEX ON m (id);

-- An update through a view looks again at a row that it had to wait for.
a> BEGIN;
a> UPDATE t SET v = v * 5;
b> UPDATE small SET v = twice RETURNING *;
(waits)
a> COMMIT;
b> (resumes)

-- A concurrent refresh lets readers through, and a plain one does not.
a> BEGIN;
a> REFRESH MATERIALIZED VIEW CONCURRENTLY m;
b> SELECT * FROM m ORDER BY id;
a> REFRESH MATERIALIZED VIEW m;
b> SELECT * FROM m ORDER BY id;
(waits)
a> COMMIT;
b> (resumes)

-- A prepared statement follows a replaced view.
b> PREPARE q AS SELECT count(*) FROM small;
b> EXECUTE q;
a> CREATE OR REPLACE VIEW small AS SELECT id, v, 0 AS twice FROM t;
b> EXECUTE q;

-- Locking a view locks what it reads.
a> BEGIN;
a> LOCK small;
b> SELECT count(*) FROM t;
(waits)
a> COMMIT;
b> (resumes)

-- A table cannot be dropped from under a view that is being created.
a> CREATE TABLE u (id int);
a> BEGIN;
a> CREATE VIEW late AS SELECT * FROM u;
b> DROP TABLE u;
(waits)
a> COMMIT;
b> (resumes)
