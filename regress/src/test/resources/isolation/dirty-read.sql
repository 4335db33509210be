-- Nobody sees a change that is uncommitted, overwritten within its transaction, or rolled back.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
a> UPDATE seats SET taken = 11 WHERE id = 1;
a> INSERT INTO seats VALUES (3, 30);
a> DELETE FROM seats WHERE id = 2;
b> SELECT * FROM seats ORDER BY id;
a> ROLLBACK;
b> SELECT * FROM seats ORDER BY id;
a> BEGIN;
a> UPDATE seats SET taken = 12 WHERE id = 1;
a> UPDATE seats SET taken = 13 WHERE id = 1;
b> SELECT * FROM seats ORDER BY id;
a> COMMIT;
b> SELECT * FROM seats ORDER BY id;
