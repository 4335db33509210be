-- A concurrent build waits for earlier writers, lets later ones through, and lists the rows of both.
CREATE TABLE seats (id int, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
a> INSERT INTO seats VALUES (3, 30);
b> CREATE INDEX CONCURRENTLY seats_taken ON seats (taken);
(waits)
UPDATE seats SET taken = 21 WHERE id = 2;
SELECT indisvalid FROM pg_index WHERE indrelid = 'seats'::regclass;
a> COMMIT;
b> (resumes)
SET enable_seqscan = off;
SELECT * FROM seats WHERE taken > 0 ORDER BY taken;

-- A serializable transaction's read through an index still counts once the index is gone.
CREATE TABLE notes (n int);
a> BEGIN ISOLATION LEVEL SERIALIZABLE;
a> SELECT * FROM notes;
BEGIN ISOLATION LEVEL SERIALIZABLE;
SELECT * FROM seats WHERE taken = 40;
INSERT INTO notes VALUES (1);
COMMIT;
DROP INDEX CONCURRENTLY seats_taken;
a> INSERT INTO seats VALUES (4, 40);
a> ROLLBACK;
