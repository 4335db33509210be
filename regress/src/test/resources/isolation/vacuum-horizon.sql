-- Vacuum and a new index keep the versions that an open snapshot can still see.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN ISOLATION LEVEL REPEATABLE READ;
a> SELECT 1;
UPDATE seats SET taken = taken + 1;
DELETE FROM seats WHERE id = 2;
VACUUM seats;
CREATE INDEX ON seats (taken);
a> SET enable_seqscan = off;
a> SELECT * FROM seats WHERE id <= 2 ORDER BY id;
a> SELECT * FROM seats WHERE taken = 10;
a> COMMIT;
a> SELECT * FROM seats ORDER BY id;
