-- After waiting, READ COMMITTED tests the newest version of the row, and only of that row.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
a> UPDATE seats SET taken = taken + 10;
b> DELETE FROM seats WHERE taken = 20;
(waits)
a> COMMIT;
b> (resumes)

CREATE TABLE bonus AS SELECT 1 AS id, 5 AS extra;
a> BEGIN;
a> UPDATE seats SET taken = 100 WHERE id = 1;
a> UPDATE bonus SET extra = 6;
b> UPDATE seats SET taken = taken + extra FROM bonus WHERE bonus.id = seats.id RETURNING taken;
(waits)
a> COMMIT;
b> (resumes)

a> BEGIN;
a> DELETE FROM seats WHERE id = 2;
b> UPDATE seats SET taken = 0 WHERE id = 2;
(waits)
a> COMMIT;
b> (resumes)
SELECT * FROM seats ORDER BY id;
