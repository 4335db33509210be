-- The session that looks for the cycle first is the one that fails, and the other goes on.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> SET deadlock_timeout = '1min';
b> SET deadlock_timeout = '10ms';
a> BEGIN;
b> BEGIN;
a> UPDATE seats SET taken = 11 WHERE id = 1;
b> UPDATE seats SET taken = 22 WHERE id = 2;
a> UPDATE seats SET taken = 21 WHERE id = 2;
(waits)
b> UPDATE seats SET taken = 12 WHERE id = 1;
a> (resumes)
a> COMMIT;
b> COMMIT;
SELECT * FROM seats ORDER BY id;
