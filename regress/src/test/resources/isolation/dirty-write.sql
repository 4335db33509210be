-- A writer waits for the row's earlier writer, so two transactions' writes never interleave.
CREATE TABLE seats (id int PRIMARY KEY, taken int);
INSERT INTO seats VALUES (1, 10), (2, 20);

a> BEGIN;
b> BEGIN;
a> UPDATE seats SET taken = 11 WHERE id = 1;
b> UPDATE seats SET taken = 12 WHERE id = 1;
(waits)
a> UPDATE seats SET taken = 21 WHERE id = 2;
a> COMMIT;
b> (resumes)
b> UPDATE seats SET taken = 22 WHERE id = 2;
b> COMMIT;
SELECT * FROM seats ORDER BY id;
