-- READ COMMITTED applies an increment to the newest version; REPEATABLE READ refuses, unless the other rolls back.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
a> UPDATE seats SET taken = taken + 1 WHERE id = 1;
b> UPDATE seats SET taken = taken + 100 WHERE id = 1 RETURNING taken;
(waits)
a> COMMIT;
b> (resumes)

a> BEGIN;
a> UPDATE seats SET taken = taken + 1 WHERE id = 2;
b> BEGIN ISOLATION LEVEL REPEATABLE READ;
b> UPDATE seats SET taken = taken + 100 WHERE id = 2;
(waits)
a> COMMIT;
b> (resumes)
b> ROLLBACK;

a> BEGIN;
a> UPDATE seats SET taken = 0 WHERE id = 2;
b> BEGIN ISOLATION LEVEL REPEATABLE READ;
b> UPDATE seats SET taken = taken + 100 WHERE id = 2;
(waits)
a> ROLLBACK;
b> (resumes)
b> COMMIT;
SELECT * FROM seats ORDER BY id;
