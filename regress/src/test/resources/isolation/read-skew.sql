-- READ COMMITTED may see half of a transfer across two statements; REPEATABLE READ may not.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
b> BEGIN ISOLATION LEVEL REPEATABLE READ;
a> SELECT taken FROM seats WHERE id = 1;
b> SELECT taken FROM seats WHERE id = 1;
UPDATE seats SET taken = taken + CASE id WHEN 1 THEN -5 ELSE 5 END;
a> SELECT taken FROM seats WHERE id = 2;
b> SELECT taken FROM seats WHERE id = 2;
b> DELETE FROM seats WHERE id = 2;
