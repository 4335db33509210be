-- Sharers get along, a writer waits for all of them, and NOWAIT and SKIP LOCKED do not wait.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
b> BEGIN;
a> SELECT * FROM seats WHERE id = 1 FOR SHARE;
b> SELECT * FROM seats WHERE id = 1 FOR SHARE;
c> SELECT * FROM seats WHERE id = 1 FOR UPDATE NOWAIT;
c> SELECT * FROM seats ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED;
c> UPDATE seats SET taken = 11 WHERE id = 1;
(waits)
a> COMMIT;
b> COMMIT;
c> (resumes)

a> BEGIN;
a> SELECT * FROM seats WHERE id = 2 FOR KEY SHARE;
b> UPDATE seats SET taken = 21 WHERE id = 2;
b> DELETE FROM seats WHERE id = 2;
(waits)
a> COMMIT;
b> (resumes)

a> BEGIN;
a> UPDATE seats SET taken = 12 WHERE id = 1;
b> SELECT * FROM seats FOR UPDATE;
(waits)
a> COMMIT;
b> (resumes)
