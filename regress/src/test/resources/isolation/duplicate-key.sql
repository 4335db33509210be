-- Whether a key is free depends on how the transaction that holds or frees it ends.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
a> INSERT INTO seats VALUES (3, 30);
b> INSERT INTO seats VALUES (3, 31);
(waits)
a> COMMIT;
b> (resumes)

a> BEGIN;
a> INSERT INTO seats VALUES (4, 40);
b> INSERT INTO seats VALUES (4, 41);
(waits)
a> ROLLBACK;
b> (resumes)

a> BEGIN;
a> DELETE FROM seats WHERE id = 1;
b> INSERT INTO seats VALUES (1, 11);
(waits)
a> COMMIT;
b> (resumes)
SELECT * FROM seats ORDER BY id;
