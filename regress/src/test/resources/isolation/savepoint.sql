-- Rolling back to a savepoint frees the rows and tables that were locked after it.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
a> UPDATE seats SET taken = 11 WHERE id = 1;
a> SAVEPOINT s;
a> UPDATE seats SET taken = 21 WHERE id = 2;
b> UPDATE seats SET taken = taken + 100 WHERE id = 2;
(waits)
a> ROLLBACK TO s;
b> (resumes)
a> LOCK TABLE seats;
b> SELECT * FROM seats ORDER BY id;
(waits)
a> ROLLBACK TO s;
b> (resumes)
a> COMMIT;
SELECT * FROM seats ORDER BY id;
