CREATE TABLE jar (id int PRIMARY KEY, beans int);
a> BEGIN; INSERT INTO jar VALUES (1, 1);
b> INSERT INTO jar VALUES (1, 10) ON CONFLICT (id) DO UPDATE SET beans = jar.beans + excluded.beans RETURNING *;
(waits)
a> COMMIT;
b> (resumes)
a> BEGIN; DELETE FROM jar;
b> INSERT INTO jar VALUES (1, 20) ON CONFLICT DO NOTHING RETURNING *;
(waits)
a> COMMIT;
b> (resumes)
b> BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1;
a> INSERT INTO jar VALUES (2, 2);
b> INSERT INTO jar VALUES (2, 0) ON CONFLICT DO NOTHING;
b> ROLLBACK;

a> BEGIN; UPDATE jar SET beans = 0 WHERE id = 1;
b> MERGE INTO jar USING (VALUES (9), (1)) v (id) ON jar.id = v.id WHEN MATCHED AND beans > 0 THEN DELETE WHEN MATCHED THEN UPDATE SET beans = beans + 100;
(waits)
a> COMMIT;
b> (resumes)
a> BEGIN; DELETE FROM jar WHERE id = 2;
b> MERGE INTO jar USING (VALUES (2)) v (id) ON jar.id = v.id WHEN MATCHED THEN UPDATE SET beans = -1 WHEN NOT MATCHED THEN INSERT VALUES (id, 200);
(waits)
a> COMMIT;
b> (resumes)
a> BEGIN; UPDATE jar SET beans = 201 WHERE id = 2;
b> MERGE INTO jar USING (VALUES (200)) v (n) ON beans = n WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (3, n);
(waits)
a> COMMIT;
b> (resumes)
SELECT * FROM jar ORDER BY id;
