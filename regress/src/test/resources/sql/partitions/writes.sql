-- Routing, rows that move, and keys and triggers across partitions.
CREATE TABLE t (id int, k int, v text DEFAULT 'v', g int GENERATED ALWAYS AS (k * 2) STORED, PRIMARY KEY (id, k)) PARTITION BY RANGE (k);
CREATE TABLE t1 PARTITION OF t FOR VALUES FROM (0) TO (10);
CREATE TABLE t2 (id int NOT NULL, gone text, g int GENERATED ALWAYS AS (k * 2) STORED, v text, k int NOT NULL);
ALTER TABLE t2 DROP gone;
ALTER TABLE t ATTACH PARTITION t2 FOR VALUES FROM (10) TO (20);
CREATE TABLE t3 PARTITION OF t FOR VALUES FROM (20) TO (30) PARTITION BY LIST (id);
CREATE TABLE t31 PARTITION OF t3 FOR VALUES IN (1, 3, 5);
CREATE TABLE t32 PARTITION OF t3 FOR VALUES IN (2, 4);
CREATE VIEW placed AS SELECT tableoid::regclass::text AS leaf, * FROM t ORDER BY id, k;
INSERT INTO t (id, k) VALUES (1, 1), (2, 11), (3, 2), (4, 21), (5, 12) RETURNING tableoid::regclass::text, *;
INSERT INTO t (id, k) VALUES (1, 30);
INSERT INTO t (id, k) VALUES (6, 25);
INSERT INTO t (id, k) VALUES (1, NULL);
INSERT INTO t (id, k) VALUES (2, 11);
INSERT INTO t1 (id, k) VALUES (1, 10);
INSERT INTO t3 (id, k) VALUES (1, 10);
INSERT INTO t31 (id, k) VALUES (1, 10);
SELECT count(*) FROM ONLY t;
UPDATE ONLY t SET v = 'never';
DELETE FROM ONLY t;

UPDATE t SET v = v || id WHERE k = 11 RETURNING tableoid::regclass::text, *;
WITH moved AS (UPDATE t SET k = k + 9 WHERE k < 20 RETURNING tableoid::regclass::text, *) SELECT * FROM moved ORDER BY id;
UPDATE t SET k = 40 WHERE id = 1;
UPDATE t2 SET k = 1 WHERE id = 1;
UPDATE t3 SET k = 1 WHERE id = 2;
UPDATE t3 SET id = 1 WHERE id = 2;
UPDATE t SET k = s.k FROM (VALUES (3, 3), (3, 3)) s (id, k) WHERE t.id = s.id;
DELETE FROM t WHERE id = 4 RETURNING tableoid::regclass::text, *;
SELECT * FROM placed;
SELECT id, k FROM t WHERE id < 4 ORDER BY id, k FOR UPDATE;

INSERT INTO t VALUES (1, 10, 'again'), (7, 7, 'new') ON CONFLICT (id, k) DO UPDATE SET v = t.v || excluded.v || excluded.g RETURNING tableoid::regclass::text, *;
CREATE UNIQUE INDEX ON t1 (id);
INSERT INTO t VALUES (7, 8), (1, 10), (8, 18) ON CONFLICT DO NOTHING RETURNING id;
MERGE INTO t USING (VALUES (7, 17), (8, NULL), (9, 9)) s (id, k) ON t.id = s.id
WHEN MATCHED AND s.k IS NULL THEN DELETE WHEN MATCHED THEN UPDATE SET k = s.k WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.k);
BEGIN;
DECLARE c CURSOR FOR SELECT id FROM t WHERE id::text = '7' FOR UPDATE;
FETCH c;
UPDATE t SET v = 'current' WHERE CURRENT OF c;
COMMIT;
SELECT * FROM placed;
COPY t TO STDOUT;

-- Row triggers are those of the leaf, and statement triggers those of the table that is named.
TRUNCATE t;
CREATE FUNCTION tell() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE NOTICE '% % % on %: % to %', TG_WHEN, TG_LEVEL, TG_OP, TG_TABLE_NAME, OLD.k, NEW.k;
  RETURN coalesce(NEW, OLD);
END $$;
CREATE FUNCTION total() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE NOTICE '% on %: %', TG_OP, TG_TABLE_NAME, (SELECT string_agg(changed::text, ' ' ORDER BY id) FROM changed);
  RETURN NULL;
END $$;
CREATE TRIGGER early BEFORE INSERT OR UPDATE OR DELETE ON t FOR EACH ROW EXECUTE FUNCTION tell();
CREATE TRIGGER late AFTER INSERT OR UPDATE OF k OR DELETE ON t FOR EACH ROW EXECUTE FUNCTION tell();
CREATE TRIGGER added AFTER INSERT ON t REFERENCING NEW TABLE changed EXECUTE FUNCTION total();
CREATE TRIGGER updated AFTER UPDATE ON t REFERENCING NEW TABLE changed EXECUTE FUNCTION total();
CREATE TRIGGER unseen AFTER INSERT ON t1 EXECUTE FUNCTION tell();
INSERT INTO t VALUES (1, 1), (2, 11), (3, 2);
UPDATE t SET k = 12 WHERE id = 1;
UPDATE t SET k = 13 WHERE id = 1;
DROP TRIGGER early ON t1;
ALTER TRIGGER early ON t RENAME TO first;
ALTER TABLE t DISABLE TRIGGER late;
CREATE TABLE t4 PARTITION OF t DEFAULT;
SELECT tgrelid::regclass::text, tgname, tgenabled, tgparentid <> 0 FROM pg_trigger WHERE tgrelid IN ('t31'::regclass, 't4'::regclass) ORDER BY 1, 2;
ALTER TABLE t DETACH PARTITION t3;
SELECT count(*) FROM pg_trigger WHERE tgrelid = 't31'::regclass;
DROP TABLE t3;
SET client_min_messages = warning;
DROP FUNCTION tell, total CASCADE;
RESET client_min_messages;

-- Foreign keys from a partitioned table, and to one.
CREATE TABLE owner (id int PRIMARY KEY);
INSERT INTO owner VALUES (1), (2);
ALTER TABLE t ADD FOREIGN KEY (id) REFERENCES owner ON DELETE CASCADE DEFERRABLE;
INSERT INTO owner VALUES (3);
ALTER TABLE t ADD FOREIGN KEY (id) REFERENCES owner ON DELETE CASCADE DEFERRABLE;
INSERT INTO t VALUES (4, 14);
UPDATE owner SET id = 5 WHERE id = 2;
BEGIN;
SET CONSTRAINTS t_id_fkey DEFERRED;
INSERT INTO t VALUES (4, 14);
INSERT INTO owner VALUES (4);
COMMIT;
DELETE FROM owner WHERE id = 3;
CREATE TABLE mention (id int, k int, FOREIGN KEY (id, k) REFERENCES t ON UPDATE CASCADE);
INSERT INTO mention VALUES (1, 13), (2, 11);
INSERT INTO mention VALUES (1, 3);
UPDATE t SET k = 5 WHERE id = 1;
SELECT * FROM mention ORDER BY id;
DO $$ BEGIN DELETE FROM t2 WHERE id = 2; EXCEPTION WHEN foreign_key_violation THEN RAISE NOTICE 'referenced'; END $$;
DO $$ BEGIN ALTER TABLE t DETACH PARTITION t2; EXCEPTION WHEN foreign_key_violation THEN RAISE NOTICE 'referenced'; END $$;
TRUNCATE t1;
DROP TABLE t1;
ALTER TABLE t DETACH PARTITION t4;
SELECT * FROM placed;
SET client_min_messages = warning;
TRUNCATE owner CASCADE;
SELECT count(*) FROM t2;
DROP TABLE t, t4, mention, owner CASCADE;
