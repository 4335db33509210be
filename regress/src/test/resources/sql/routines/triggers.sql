CREATE TABLE stock (id int PRIMARY KEY, gone int, name text NOT NULL, amount int CHECK (amount >= 0), twice int GENERATED ALWAYS AS (2 * amount) STORED);
ALTER TABLE stock DROP gone;
CREATE FUNCTION tell() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE NOTICE '% % % % on % (%): % -> %', TG_NAME, TG_WHEN, TG_LEVEL, TG_OP, TG_TABLE_NAME, TG_ARGV, OLD, NEW;
    RETURN CASE WHEN TG_OP = 'DELETE' THEN OLD ELSE NEW END;
END $$;
CREATE FUNCTION tidy() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.name = 'skip' THEN RETURN NULL; END IF;
    NEW.name := coalesce(upper(NEW.name), 'row ' || (SELECT count(*) FROM stock));
    IF TG_OP = 'UPDATE' AND NEW.name = 'BREAK' THEN NEW.amount := -1; END IF;
    IF TG_OP = 'UPDATE' AND NEW.name = 'MOVE' THEN NEW.id := NEW.id + 100; END IF;
    RETURN NEW;
END $$;
SELECT tell();
CREATE TRIGGER b_tidy BEFORE INSERT OR UPDATE ON stock FOR EACH ROW EXECUTE FUNCTION tidy();
INSERT INTO stock VALUES (1, 'a', 1), (2, 'skip', 2), (3, NULL, 3), (4, NULL, 4) RETURNING *;
UPDATE stock SET amount = amount + 1, name = 'skip';
UPDATE stock SET name = 'break' WHERE id = 1;
UPDATE stock SET name = 'move' WHERE id = 4 RETURNING *;
SELECT * FROM stock WHERE id = 104;
-- Order
CREATE TRIGGER a_row BEFORE INSERT OR UPDATE OR DELETE ON stock FOR EACH ROW EXECUTE FUNCTION tell('x', 2, word);
CREATE TRIGGER z_row AFTER INSERT OR UPDATE OR DELETE ON stock FOR EACH ROW EXECUTE PROCEDURE tell();
CREATE TRIGGER first BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON stock EXECUTE FUNCTION tell();
CREATE TRIGGER last AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON stock FOR STATEMENT EXECUTE FUNCTION tell();
INSERT INTO stock VALUES (5, 'e', 5), (6, 'f', 6);
UPDATE stock SET amount = 7 WHERE id = 5;
UPDATE stock SET amount = 7 WHERE false;
DELETE FROM stock WHERE id = 6 RETURNING name;
INSERT INTO stock VALUES (5, 'g', 1), (7, 'skip', 1) ON CONFLICT (id) DO UPDATE SET name = excluded.name || 'x' RETURNING *;
MERGE INTO stock USING (VALUES (8)) v (n) ON id = n WHEN NOT MATCHED THEN INSERT VALUES (n, 'merged');
WITH gone AS (DELETE FROM stock WHERE id = 8 RETURNING id) SELECT * FROM gone;
COPY stock FROM STDIN;
9	i	9
10	skip	10
\.
TRUNCATE stock;
SELECT tgname, tgtype, tgenabled, tgnargs, pg_get_triggerdef(oid, true) FROM pg_trigger WHERE tgrelid = 'stock'::regclass ORDER BY 1;
-- Switching off
ALTER TABLE stock DISABLE TRIGGER USER;
INSERT INTO stock VALUES (1, 'quiet', 1);
ALTER TABLE stock ENABLE REPLICA TRIGGER first, ENABLE ALWAYS TRIGGER last, ENABLE TRIGGER z_row;
DELETE FROM stock WHERE id = 0;
SET session_replication_role = replica;
UPDATE stock SET amount = 2;
RESET session_replication_role;
ALTER TABLE stock DISABLE TRIGGER nothing;
DROP FUNCTION tidy();
DROP FUNCTION tidy() CASCADE;
ALTER TRIGGER z_row ON stock RENAME TO first;
ALTER TRIGGER z_row ON stock RENAME TO y_row;
COMMENT ON TRIGGER y_row ON stock IS 'tells';
DROP TRIGGER IF EXISTS z_row ON stock;
DROP TRIGGER IF EXISTS z_row ON nothing;
DROP TRIGGER z_row ON stock;
DROP TRIGGER y_row ON stock;
ALTER TABLE stock DISABLE TRIGGER ALL;
-- Conditions
CREATE TRIGGER changed AFTER UPDATE ON stock FOR EACH ROW WHEN (OLD.* IS DISTINCT FROM NEW.*) EXECUTE FUNCTION tell();
CREATE TRIGGER grown BEFORE UPDATE OF amount ON stock FOR EACH ROW WHEN (NEW.amount > OLD.amount + 1 AND new.name <> 'x') EXECUTE FUNCTION tell();
CREATE TRIGGER doubled AFTER UPDATE OF twice ON stock EXECUTE FUNCTION tell();
UPDATE stock SET name = name;
UPDATE stock SET amount = amount + 1;
ALTER TABLE stock ADD note text;
ALTER TABLE stock RENAME amount TO number;
UPDATE stock SET number = number + 2;
SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE tgrelid = 'stock'::regclass AND tgenabled = 'O' ORDER BY tgname;
ALTER TABLE stock DROP name;
ALTER TABLE stock ALTER name TYPE varchar;
CREATE OR REPLACE TRIGGER grown AFTER INSERT ON stock EXECUTE FUNCTION tell();
CREATE TRIGGER grown AFTER INSERT ON stock EXECUTE FUNCTION tell();
CREATE TRIGGER bad BEFORE INSERT ON stock FOR EACH ROW WHEN (OLD.id > 0) EXECUTE FUNCTION tell();
CREATE TRIGGER bad BEFORE INSERT ON stock WHEN (NEW.id > 0) EXECUTE FUNCTION tell();
CREATE TRIGGER bad BEFORE INSERT ON stock FOR EACH ROW WHEN (NEW.id) EXECUTE FUNCTION tell();
CREATE TRIGGER bad BEFORE INSERT ON stock FOR EACH ROW WHEN ((SELECT true)) EXECUTE FUNCTION tell();
CREATE TRIGGER bad BEFORE TRUNCATE ON stock FOR EACH ROW EXECUTE FUNCTION tell();
CREATE TRIGGER bad INSTEAD OF INSERT ON stock FOR EACH ROW EXECUTE FUNCTION tell();
CREATE TRIGGER bad BEFORE INSERT ON stock REFERENCING NEW TABLE n EXECUTE FUNCTION tell();
CREATE TRIGGER bad AFTER INSERT ON stock REFERENCING OLD TABLE o EXECUTE FUNCTION tell();
CREATE TRIGGER bad AFTER INSERT ON stock EXECUTE FUNCTION nothing();
CREATE TRIGGER bad AFTER INSERT ON pg_class EXECUTE FUNCTION tell();
-- Transition tables, and the writes of foreign keys
CREATE TABLE orders (id int PRIMARY KEY);
CREATE TABLE lines (order_id int REFERENCES orders ON DELETE CASCADE, price int);
CREATE FUNCTION sums() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE n int8;
BEGIN
    IF TG_OP <> 'INSERT' THEN RAISE NOTICE '% before: %', TG_LEVEL, (SELECT sum(price) FROM before); END IF;
    IF TG_OP <> 'DELETE' THEN
        EXECUTE 'SELECT sum(a.price) + $1 FROM after a' INTO n USING 1000;
        RAISE NOTICE '% after: % at depth %', TG_LEVEL, n, pg_trigger_depth();
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER i AFTER INSERT ON lines REFERENCING NEW TABLE AS after EXECUTE FUNCTION sums();
CREATE TRIGGER u AFTER UPDATE ON lines REFERENCING OLD TABLE before NEW TABLE after FOR EACH ROW EXECUTE FUNCTION sums();
CREATE TRIGGER d AFTER DELETE ON lines REFERENCING OLD TABLE AS before EXECUTE FUNCTION sums();
INSERT INTO orders VALUES (1), (2), (3);
INSERT INTO lines VALUES (1, 10), (1, 20), (2, 30);
INSERT INTO lines SELECT 3, g FROM generate_series(1, 5000) g;
UPDATE lines SET price = price + 1 WHERE order_id = 1;
DELETE FROM orders WHERE id < 3;
DELETE FROM lines WHERE false;
ALTER TABLE lines DISABLE TRIGGER ALL;
INSERT INTO lines VALUES (9, 1);
ALTER TABLE lines ENABLE TRIGGER ALL;
INSERT INTO lines VALUES (9, 1);
-- Constraint triggers
CREATE TABLE entries (id int, amount int);
CREATE FUNCTION balanced() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT sum(amount) FROM entries) <> 0 THEN RAISE check_violation USING MESSAGE = 'unbalanced at ' || NEW.id; END IF;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER balance AFTER INSERT ON entries INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION balanced();
SELECT contype, condeferred, pg_get_constraintdef(c.oid), pg_get_triggerdef(t.oid, true) FROM pg_constraint c JOIN pg_trigger t ON tgconstraint = c.oid WHERE conrelid = 'entries'::regclass;
INSERT INTO entries VALUES (1, 5);
BEGIN;
INSERT INTO entries VALUES (2, 5);
SAVEPOINT s;
SET CONSTRAINTS balance IMMEDIATE;
ROLLBACK TO s;
ALTER TABLE entries ADD note text;
ROLLBACK TO s;
INSERT INTO entries VALUES (3, -5);
COMMIT;
ALTER TABLE entries DROP CONSTRAINT balance;
DROP TRIGGER balance ON entries;
SELECT count(*), (SELECT count(*) FROM pg_constraint WHERE conrelid = 'entries'::regclass) FROM entries;
-- Triggers that get in their statement's way
CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF pg_trigger_depth() = 1 THEN EXECUTE TG_ARGV[0]; END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER m BEFORE UPDATE ON entries FOR EACH ROW EXECUTE FUNCTION meddle('UPDATE entries SET amount = 0');
UPDATE entries SET amount = 1;
CREATE OR REPLACE TRIGGER m BEFORE INSERT ON entries FOR EACH ROW EXECUTE FUNCTION meddle('DROP TABLE entries');
INSERT INTO entries VALUES (1);
CREATE FUNCTION again() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO entries VALUES (1); RETURN NULL; END $$;
CREATE OR REPLACE TRIGGER m AFTER INSERT ON entries FOR EACH ROW EXECUTE FUNCTION again();
INSERT INTO entries VALUES (1);
CREATE FUNCTION misshapen() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN ROW(1); END $$;
CREATE OR REPLACE TRIGGER m BEFORE INSERT ON entries FOR EACH ROW EXECUTE FUNCTION misshapen();
INSERT INTO entries VALUES (1);
