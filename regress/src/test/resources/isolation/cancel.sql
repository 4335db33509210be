-- A cancel request reaches a session that is waiting for a row, and changes nothing.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
a> UPDATE seats SET taken = 11 WHERE id = 1;
b> DELETE FROM seats;
(waits)
SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE 'DELETE FROM seats%';
b> (resumes)
a> COMMIT;
b> SELECT * FROM seats ORDER BY id;
