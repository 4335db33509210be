CREATE TABLE log (n int, note text);
CREATE PROCEDURE note(n int, what text DEFAULT 'plain') LANGUAGE sql AS 'INSERT INTO log VALUES (n, what)';
CALL note(1);
CALL note(what => 'named', n => 1 + 1);
CREATE PROCEDURE divide(a int, INOUT b int, OUT rest int) LANGUAGE plpgsql AS $$
BEGIN rest := a % b; b := a / b; END $$;
CALL divide(7, 2, NULL);
CREATE PROCEDURE size(OUT total int8) LANGUAGE sql AS 'SELECT count(*) FROM log';
CALL size(NULL);
DO $$ DECLARE x int := 4; y int; BEGIN CALL divide(9, x, y); RAISE NOTICE '% %', x, y; CALL divide(9, 1, y); END $$;
SELECT note(1);
CALL abs(1);
CALL nothing();
CALL note((SELECT 1));
CREATE PROCEDURE bad() STABLE LANGUAGE sql AS '';
SELECT pg_get_functiondef('divide'::regproc), 'divide'::regproc::regprocedure;
DROP FUNCTION divide(int, int);
DROP PROCEDURE divide(int, int, int);
TRUNCATE log;
-- Transactions
CREATE PROCEDURE batches(n int) LANGUAGE plpgsql AS $$
DECLARE r record;
BEGIN
    FOR r IN SELECT g FROM generate_series(1, n) g LOOP
        INSERT INTO log VALUES (r.g);
        IF r.g % 2 = 0 THEN COMMIT; ELSE ROLLBACK; END IF;
    END LOOP;
    INSERT INTO log VALUES (0);
    RAISE 'the end';
END $$;
CALL batches(5);
SELECT n FROM log ORDER BY 1;
DO $$
DECLARE r record;
BEGIN
    FOR r IN SELECT n FROM log ORDER BY 1 LOOP
        DELETE FROM log;
        COMMIT;
        RAISE NOTICE '%', r.n;
    END LOOP;
    CALL batches(2);
END $$;
SELECT n FROM log ORDER BY 1;
BEGIN;
CALL batches(1);
ROLLBACK;
CREATE FUNCTION calls() RETURNS void LANGUAGE plpgsql AS $$ BEGIN CALL batches(1); END $$;
SELECT calls();
DO $$ BEGIN EXECUTE 'CALL batches(1)'; END $$;
DO $$ BEGIN COMMIT; EXCEPTION WHEN division_by_zero THEN END $$;
DO $$ BEGIN PERFORM 1 / 0; EXCEPTION WHEN division_by_zero THEN COMMIT; END $$;
DO $$
BEGIN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
    COMMIT AND CHAIN;
    RAISE NOTICE '%', current_setting('transaction_isolation');
    COMMIT;
    RAISE NOTICE '%', current_setting('transaction_isolation');
END $$;
CREATE PROCEDURE configured() SET work_mem = '7MB' LANGUAGE plpgsql AS $$
BEGIN
    SET LOCAL work_mem = '8MB';
    SET lock_timeout = '3s';
    RAISE NOTICE '%', current_setting('work_mem');
END $$;
BEGIN;
SET LOCAL work_mem = '6MB';
CALL configured();
SELECT current_setting('work_mem'), current_setting('lock_timeout');
COMMIT;
