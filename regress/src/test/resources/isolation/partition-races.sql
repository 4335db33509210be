-- A change that waited goes on with the newest version, in the right partition.
CREATE TABLE parts (id int, k int, n int) PARTITION BY LIST (k);
CREATE TABLE parts1 PARTITION OF parts FOR VALUES IN (1);
CREATE TABLE parts2 (n int, k int, id int);
ALTER TABLE parts ATTACH PARTITION parts2 FOR VALUES IN (2);
CREATE TABLE others PARTITION OF parts DEFAULT;
INSERT INTO parts VALUES (1, 1, 0), (1, 2, 0);
a> BEGIN;
a> UPDATE parts2 SET n = n + 1;
b> UPDATE parts SET n = parts.n + s.n, k = 3 FROM (VALUES (2, 10)) s (k, n) WHERE parts.k = s.k RETURNING tableoid::regclass::text, parts.*;
(waits)
a> COMMIT;
b> (resumes)
a> BEGIN;
a> UPDATE parts SET n = n + 1 WHERE k = 3;
b> SELECT * FROM parts ORDER BY k FOR UPDATE;
(waits)
a> COMMIT;
b> (resumes)
-- A row that has moved cannot be followed.
a> BEGIN;
a> UPDATE parts SET k = 2 WHERE k = 1;
b> DO $$ BEGIN DELETE FROM parts WHERE k = 1; EXCEPTION WHEN serialization_failure THEN RAISE NOTICE 'moved'; END $$;
(waits)
a> COMMIT;
b> (resumes)
-- A kept plan writes to the files that a partition has by the time it is locked.
b> INSERT INTO parts VALUES (5, 1, 0);
a> BEGIN;
a> TRUNCATE parts1;
b> INSERT INTO parts VALUES (6, 1, 0);
(waits)
a> COMMIT;
b> (resumes)
-- The default partition refuses what a new partition has come to take.
b> INSERT INTO others VALUES (7, 4, 0);
a> BEGIN;
a> CREATE TABLE parts5 PARTITION OF parts FOR VALUES IN (5);
b> INSERT INTO others VALUES (8, 5, 0);
(waits)
a> COMMIT;
b> (resumes)
SELECT tableoid::regclass::text, * FROM parts ORDER BY id, k;
DROP TABLE parts;
