-- A change of definition waits for readers, later readers queue behind it, and then they see what it did.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
a> SELECT count(*) FROM seats;
b> LOCK TABLE seats;
b> BEGIN; LOCK TABLE seats NOWAIT;
b> ROLLBACK;
b> SET LOCAL lock_timeout = '10ms'; TRUNCATE seats;
b> ALTER TABLE seats ADD COLUMN note text DEFAULT 'new';
(waits)
c> SELECT * FROM seats ORDER BY id;
(waits)
a> COMMIT;
b> (resumes)
c> (resumes)

a> BEGIN;
a> DROP TABLE seats;
c> SELECT * FROM seats ORDER BY id;
(waits)
a> COMMIT;
c> (resumes)
