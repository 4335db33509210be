CREATE TABLE staff (id int PRIMARY KEY, name text DEFAULT 'nobody', pay int DEFAULT 10, gone int, team text);
ALTER TABLE staff DROP COLUMN gone;
INSERT INTO staff VALUES (1, 'ann', 50, 'a'), (2, 'bob', 500, 'a'), (3, 'cy', 20, 'b');
CREATE VIEW modest AS SELECT name AS who, id, pay, pay * 12 AS yearly, (SELECT count(*) FROM staff s WHERE s.team = staff.team) AS peers FROM staff WHERE pay < 100;

INSERT INTO modest VALUES ('di', 4) RETURNING who, id, pay, yearly;
INSERT INTO modest (id, pay) VALUES (5, 900), (6, DEFAULT);
INSERT INTO modest VALUES ('ed', 7, 1, 12);
UPDATE modest SET yearly = 1;
UPDATE modest SET nothing = 1;
UPDATE modest m SET pay = yearly + peers WHERE m.id < 3 RETURNING m.*;
UPDATE modest SET (who, pay) = (SELECT upper(who), 1) FROM (VALUES (3), (5)) v (id) WHERE v.id = modest.id RETURNING v.id, yearly;
DELETE FROM modest WHERE yearly > 100 AND who = 'nobody' RETURNING id;
WITH moved AS (DELETE FROM modest WHERE id = 4 RETURNING who) SELECT * FROM moved;
SELECT * FROM staff ORDER BY id;

INSERT INTO modest (id, pay) VALUES (3, 7), (8, 8) ON CONFLICT (id) DO UPDATE SET pay = excluded.yearly + modest.yearly WHERE excluded.yearly > modest.yearly RETURNING id, yearly;
INSERT INTO modest (id) VALUES (3) ON CONFLICT DO NOTHING;
MERGE INTO modest USING staff ON false WHEN NOT MATCHED THEN DO NOTHING;

ALTER VIEW modest ALTER who SET DEFAULT 'someone';
CREATE VIEW upper_half AS SELECT id, pay, who FROM modest WHERE yearly > 60 WITH LOCAL CHECK OPTION;
ALTER VIEW upper_half ALTER pay SET DEFAULT 33;
INSERT INTO upper_half (id) VALUES (10) RETURNING *;
INSERT INTO upper_half VALUES (11, 1);
INSERT INTO upper_half VALUES (11, NULL);
INSERT INTO upper_half VALUES (11, 1000);
ALTER VIEW upper_half SET (check_option = cascaded);
INSERT INTO upper_half VALUES (12, 1000);
UPDATE upper_half SET pay = pay + 1;
UPDATE upper_half SET pay = 100 WHERE id = 10;
WITH hidden AS (UPDATE upper_half SET pay = 0) SELECT 1;
INSERT INTO upper_half VALUES (10, 50) ON CONFLICT (id) DO UPDATE SET pay = 2;
ALTER VIEW upper_half RESET (check_option);
ALTER VIEW modest SET (check_option = local, security_barrier);
UPDATE upper_half SET pay = 100 WHERE id = 10;
UPDATE upper_half SET pay = 2 WHERE id = 10 AND 1 / (pay - 500) = 0;
SELECT id FROM modest WHERE 1 / (pay - 500) = 0 ORDER BY id;
DELETE FROM upper_half WHERE id = 8;
SELECT * FROM staff ORDER BY id;

CREATE VIEW teams AS SELECT DISTINCT team FROM staff;
CREATE VIEW counted AS SELECT count(*) FROM staff;
CREATE VIEW paired AS SELECT a.id FROM staff a, staff b;
CREATE VIEW derived AS SELECT id + 1 AS next FROM staff;
CREATE VIEW above_teams AS SELECT * FROM teams;
INSERT INTO teams VALUES ('c');
UPDATE counted SET count = 1;
DELETE FROM paired;
DELETE FROM above_teams;
INSERT INTO derived VALUES (1);
DELETE FROM derived WHERE next = 2;
CREATE VIEW bad AS SELECT DISTINCT team FROM staff WITH CHECK OPTION;
ALTER VIEW modest SET (check_option = sometimes);
SELECT relname, pg_relation_is_updatable(oid, false), pg_column_is_updatable(oid, 1::int2, false), pg_column_is_updatable(oid, 4::int2, false)
FROM pg_class WHERE relnamespace = current_schema::regnamespace ORDER BY 1;
