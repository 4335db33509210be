-- Changes to types and large objects are seen only once they commit, and keep out what they would break.
CREATE TYPE mood AS ENUM ('sad');
CREATE DOMAIN small AS int;
CREATE TABLE t (id int, s small);
a> BEGIN; ALTER TYPE mood ADD VALUE 'glad';
b> SELECT 'glad'::mood;
a> COMMIT;
b> SELECT 'glad'::mood;

a> BEGIN; INSERT INTO t VALUES (1, 20);
b> ALTER DOMAIN small ADD CHECK (VALUE < 10);
(waits)
a> COMMIT;
b> (resumes)

a> PREPARE add(int) AS INSERT INTO t VALUES (2, $1); EXECUTE add(30);
b> ALTER DOMAIN small ADD CHECK (VALUE < 40);
a> EXECUTE add(50);

SELECT lo_from_bytea(900100, 'old');
a> BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT lo_get(900100);
b> SELECT lo_put(900100, 0, 'new');
a> SELECT lo_get(900100); COMMIT;
SELECT lo_get(900100), lo_unlink(900100);
