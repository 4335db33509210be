CREATE TABLE people (id int PRIMARY KEY, name varchar(8), tags text[]);
INSERT INTO people VALUES (1, 'ann', '{a}'), (2, 'bob', NULL), (3, 'cy', '{b,c}');
-- Variables and assignment
DO $$
<<top>>
DECLARE
    n int := 1;
    half CONSTANT numeric(4,1) DEFAULT n / 2.0;
    name people.name%TYPE = 'abc';
    same n%TYPE;
    other ALIAS FOR n;
    day date := '2020-02-29';
BEGIN
    DECLARE
        n text := top.n + 1;
    BEGIN
        top.n := n;
        same := 2.6;
        RAISE NOTICE '% % % % % 100%%', n, other, half, same, day + 1;
    END;
    name := name || name;
    name := substr(name, 2);
    n := count(*) FROM people;
    RAISE NOTICE '% % %', name, n, NULL;
    name := 'much too long';
END top $$;
DO $$ DECLARE n int NOT NULL := 1; BEGIN n := NULL; END $$;
DO $$ DECLARE n int NOT NULL; BEGIN END $$;
DO $$ DECLARE n CONSTANT int := 1; BEGIN n := 2; END $$;
DO $$ DECLARE n int; n int; BEGIN END $$;
DO $$ DECLARE n nothing; BEGIN END $$;
DO $$ DECLARE n int; BEGIN n := 'x'; END $$;
DO $$ DECLARE n int; BEGIN n := id FROM people; END $$;
DO $$ BEGIN n := 1; END $$;
DO $$ BEGIN IF true THEN NULL; END; END $$;
DO $$ BEGIN IF (true THEN NULL; END IF; END $$;
DO $$ BEGIN EXIT; END $$;
DO $$ <<a>> BEGIN CONTINUE a; END $$;
DO $$ <<a>> BEGIN END b $$;
DO $$ BEGIN RETURN 1; END $$;
DO $$ BEGIN SELECT 1; END $$;
DO $$ BEGIN SAVEPOINT a; END $$;
DO $$ BEGIN EXECUTE 'COMMIT'; END $$;
DO $$ BEGIN VACUUM; END $$;
DO LANGUAGE sql 'SELECT 1';
DO $$
DECLARE
    a int[];
    t text[] := '{}';
    grid int[] := '{{1,2},{3,4}}';
    p people;
    ps people[];
BEGIN
    FOR i IN 1..5 LOOP
        a[i] := i * i;
        t[i] := repeat('x', i);
    END LOOP;
    a[2] := a[5] + 0.6;
    a[7] := 0;
    t[1] := 'longer';
    grid[2][1] := 9;
    p.tags[2] := 'second';
    ps[1].name := 'inner';
    RAISE NOTICE '% % % % %', a, t, grid, p, ps;
    a[NULL] := 1;
END $$;
-- Control
CREATE FUNCTION classify(n int) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    IF n IS NULL THEN
        RETURN 'none';
    ELSIF n < 0 THEN
        CASE WHEN n = -1 THEN RETURN 'minus one'; ELSE NULL; END CASE;
    ELSE
        CASE n % 5
            WHEN 0, 1 THEN RETURN 'low';
            WHEN 2 THEN RETURN n;
        END CASE;
    END IF;
END $$;
SELECT classify(NULL), classify(-1), classify(6), classify(7);
SELECT classify(3);
SELECT classify(-2);
DO $$
DECLARE
    s text := '';
    n int := 0;
    part int[];
    x int;
    y text;
BEGIN
    <<rows>>
    FOR i IN REVERSE 9..1 BY 3 LOOP
        FOR j IN 1..3 LOOP
            CONTINUE rows WHEN j = 3;
            EXIT rows WHEN i = 3 AND j = 2;
            s := s || i || j || ' ';
        END LOOP;
    END LOOP;
    WHILE n < 3 LOOP n := n + 1; END LOOP;
    LOOP n := n * 2; EXIT WHEN n > 20; END LOOP;
    <<skipped>> BEGIN EXIT skipped; n := 0; END;
    FOR i IN 2147483646..2147483647 LOOP n := n + 1; END LOOP;
    FOR i IN 1..0 LOOP n := 0; END LOOP;
    RAISE NOTICE '% % %', s, n, FOUND;
    FOREACH x IN ARRAY ARRAY[[1, NULL], [3, 4]] LOOP RAISE NOTICE '%', x; END LOOP;
    FOREACH part SLICE 1 IN ARRAY ARRAY[[1, 2], [3, 4]] LOOP RAISE NOTICE '%', part; END LOOP;
    FOREACH x, y IN ARRAY ARRAY[(1, 'a'::text)] LOOP RAISE NOTICE '% %', x, y; END LOOP;
    FOREACH x IN ARRAY NULL::int[] LOOP END LOOP;
END $$;
DO $$ BEGIN FOR i IN 1..NULL LOOP END LOOP; END $$;
DO $$ BEGIN FOR i IN 1..2 BY 0 LOOP END LOOP; END $$;
CREATE FUNCTION fib(n int) RETURNS int8 IMMUTABLE LANGUAGE plpgsql AS $$
BEGIN
    RETURN CASE WHEN n < 2 THEN n ELSE fib(n - 1) + fib(n - 2) END;
END $$;
SELECT fib(15);
CREATE FUNCTION deeper(n int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN deeper(n + 1); END $$;
SELECT deeper(0);
SET statement_timeout = 50;
DO $$ BEGIN LOOP BEGIN NULL; EXCEPTION WHEN OTHERS THEN NULL; END; END LOOP; END $$;
DO $$ BEGIN LOOP END LOOP; EXCEPTION WHEN query_canceled THEN RAISE NOTICE 'stopped'; END $$;
RESET statement_timeout;
-- SQL
DO $$
DECLARE
    r record;
    p people%ROWTYPE;
    n int;
    s text;
BEGIN
    SELECT id, name INTO n, s FROM people ORDER BY id DESC;
    RAISE NOTICE '% % %', n, s, FOUND;
    SELECT * INTO p FROM people WHERE id = 9;
    RAISE NOTICE '% % %', p, p IS NULL, FOUND;
    SELECT * FROM people WHERE id = n INTO STRICT p;
    p.id := 4;
    INSERT INTO people VALUES (p.*) RETURNING id * 2 AS twice INTO r;
    RAISE NOTICE '% % %', r, r.twice, to_json(r);
    UPDATE people SET name = upper(name) WHERE id > 2;
    GET DIAGNOSTICS n = ROW_COUNT;
    PERFORM 1 FROM people WHERE false;
    RAISE NOTICE '% %', n, FOUND;
    FOR r IN SELECT id, name FROM people WHERE id <= n ORDER BY id LOOP
        r.name := r.name || '!';
        RAISE NOTICE '% %', r.id, r;
    END LOOP;
    FOR n, s IN DELETE FROM people WHERE id = 4 RETURNING id, tags LOOP RAISE NOTICE '% %', n, s; END LOOP;
    r := p;
    p := ROW(7, 'row', NULL);
    RAISE NOTICE '% %', r.tags[2], p.name;
    EXECUTE format('SELECT name FROM %I WHERE id = $1', 'people') INTO s USING 2;
    EXECUTE 'CREATE TABLE made (n int); INSERT INTO made VALUES (1), (2)';
    GET DIAGNOSTICS n := ROW_COUNT;
    FOR r IN EXECUTE 'SELECT n + $1 AS sum FROM made ORDER BY 1' USING n LOOP RAISE NOTICE '% %', s, r.sum; END LOOP;
    CREATE TABLE copied AS SELECT n AS m, s;
    LOCK made;
    SET LOCAL work_mem = '5MB';
    SHOW work_mem INTO s;
    RAISE NOTICE '%', s;
    RAISE NOTICE '%', r.nothing;
END $$;
DO $$ DECLARE r record; BEGIN RAISE NOTICE '%', r.a; END $$;
DO $$ DECLARE n int; BEGIN SELECT id INTO STRICT n FROM people; END $$;
DO $$ DECLARE n int; BEGIN SELECT id INTO STRICT n FROM people WHERE false; END $$;
DO $$ DECLARE n int; BEGIN UPDATE people SET name = name RETURNING id INTO n; END $$;
DO $$ DECLARE n int; BEGIN DELETE FROM people INTO n; END $$;
DO $$ BEGIN EXECUTE NULL; END $$;
DO $$ DECLARE id int := 1; BEGIN PERFORM id FROM people; END $$;
DO $$ #variable_conflict use_column
DECLARE id int := 9; BEGIN RAISE NOTICE '%', (SELECT min(id) FROM people); END $$;
DO $$ #variable_conflict use_variable
DECLARE id int := 9; BEGIN RAISE NOTICE '%', (SELECT min(id) FROM people); END $$;
CREATE VIEW named_people AS SELECT name FROM people WHERE id = 1;
DO $$ DECLARE id int := 2; BEGIN RAISE NOTICE '%', (SELECT * FROM named_people); END $$;
-- Results
CREATE FUNCTION split(n int, OUT high int, INOUT low int DEFAULT 10) LANGUAGE plpgsql AS $$
BEGIN high := n / low; low := $1 % $3; END $$;
SELECT *, split(7, 2) FROM split(42);
CREATE FUNCTION listing(n int) RETURNS TABLE (k int, who varchar) LANGUAGE plpgsql AS $$
BEGIN
    k := 0;
    RETURN NEXT;
    RETURN QUERY SELECT id, name FROM people WHERE id <= n ORDER BY id;
    RETURN QUERY EXECUTE 'SELECT $1, NULL::varchar' USING -n;
    IF n > 2 THEN RETURN QUERY SELECT 1, 2; END IF;
    RETURN;
END $$;
SELECT * FROM listing(2);
SELECT * FROM listing(3);
CREATE FUNCTION everyone() RETURNS SETOF people LANGUAGE plpgsql AS $$
DECLARE p people;
BEGIN
    FOR p IN SELECT * FROM people ORDER BY id LIMIT 1 LOOP RETURN NEXT p; END LOOP;
    RETURN NEXT NULL;
    RETURN QUERY SELECT * FROM people WHERE id = 2;
END $$;
SELECT * FROM everyone();
CREATE FUNCTION shaped(n int) RETURNS record LANGUAGE plpgsql AS $$ BEGIN RETURN (n, 'x'::text); END $$;
SELECT shaped(1), t.* FROM shaped(2) AS t (a int, b text);
SELECT * FROM shaped(2) AS t (a text, b text);
CREATE FUNCTION twice(x anyelement) RETURNS anyarray LANGUAGE plpgsql AS $$
DECLARE copy x%TYPE := x; BEGIN $0 := ARRAY[x, copy]; RETURN $0; END $$;
SELECT twice(1), twice('a'::text);
CREATE FUNCTION nothing() RETURNS void LANGUAGE plpgsql AS $$ BEGIN END $$;
SELECT nothing(), nothing() IS NULL;
CREATE FUNCTION reads_only() RETURNS int STABLE LANGUAGE plpgsql AS $$ BEGIN DELETE FROM people; RETURN 1; END $$;
SELECT reads_only();
CREATE FUNCTION bad() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN; END $$;
CREATE FUNCTION bad() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN NEXT 1; END $$;
CREATE FUNCTION bad() RETURNS SETOF int LANGUAGE plpgsql AS $$ BEGIN RETURN 1; END $$;
CREATE FUNCTION bad() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RAISE '% %', 1; END $$;
-- Errors
DO $$
DECLARE
    n int := 0;
    a text; b text; c text; d text;
BEGIN
    BEGIN
        INSERT INTO people VALUES (10, 'gone');
        n := 1;
        INSERT INTO people VALUES (1, 'again');
    EXCEPTION
        WHEN division_by_zero OR SQLSTATE '22003' THEN RAISE NOTICE 'wrong';
        WHEN integrity_constraint_violation THEN
            GET STACKED DIAGNOSTICS a = CONSTRAINT_NAME, b = PG_EXCEPTION_DETAIL, c = TABLE_NAME, d = PG_EXCEPTION_CONTEXT;
            RAISE NOTICE '% % % % % % % %', n, SQLSTATE, SQLERRM, a, b, c, d, (SELECT count(*) FROM people);
    END;
    BEGIN
        BEGIN
            RAISE 'own %', n USING ERRCODE = 'AB123', HINT = 'a hint', COLUMN = 'c';
        EXCEPTION WHEN OTHERS THEN
            BEGIN PERFORM 1 / (n - 1); EXCEPTION WHEN OTHERS THEN NULL; END;
            RAISE;
        END;
    EXCEPTION WHEN SQLSTATE 'AB000' THEN
        GET STACKED DIAGNOSTICS a = RETURNED_SQLSTATE, b = MESSAGE_TEXT, c = PG_EXCEPTION_HINT, d = COLUMN_NAME;
        RAISE WARNING '% % % %', a, b, c, d;
    END;
    BEGIN
        PERFORM classify(3);
    EXCEPTION WHEN case_not_found THEN
        GET STACKED DIAGNOSTICS a = PG_EXCEPTION_CONTEXT;
        GET DIAGNOSTICS b = PG_CONTEXT;
        RAISE INFO '% / %', a, b;
    END;
    RAISE NOTICE division_by_zero;
    RAISE DEBUG 'unseen';
    ASSERT n = 1;
    ASSERT n = 2, 'not ' || 2;
EXCEPTION WHEN OTHERS THEN RAISE NOTICE 'not caught';
END $$;
DO $$ BEGIN RAISE unique_violation USING MESSAGE = 'mine'; END $$;
DO $$ BEGIN RAISE SQLSTATE '12345'; END $$;
DO $$ BEGIN RAISE USING DETAIL = 'only'; END $$;
DO $$ BEGIN RAISE 'a' USING MESSAGE = 'b'; END $$;
DO $$ BEGIN RAISE no_such_thing; END $$;
DO $$ BEGIN RAISE; END $$;
-- Cursors
CREATE FUNCTION opened(c refcursor) RETURNS refcursor LANGUAGE plpgsql AS $$
BEGIN OPEN c FOR SELECT name FROM people ORDER BY id; RETURN c; END $$;
BEGIN;
SELECT opened('mine');
FETCH 2 FROM mine;
SELECT opened('mine');
ROLLBACK;
DO $$
DECLARE
    above SCROLL CURSOR (low int, high int) FOR SELECT id FROM people WHERE id > low AND id < high ORDER BY id;
    c refcursor;
    n int;
BEGIN
    OPEN above (high := 9, low := 0);
    FETCH above INTO n; RAISE NOTICE '% %', above, n;
    FETCH LAST FROM above INTO n; RAISE NOTICE '%', n;
    FETCH RELATIVE -1 IN above INTO n; RAISE NOTICE '%', n;
    MOVE FORWARD ALL FROM above;
    GET DIAGNOSTICS n = ROW_COUNT; RAISE NOTICE '%', n;
    FETCH above INTO n; RAISE NOTICE '% %', n, FOUND;
    CLOSE above;
    FOR r IN above (1, 3) LOOP RAISE NOTICE '%', r.id; END LOOP;
    OPEN c FOR EXECUTE 'SELECT $1' USING 5;
    FETCH NEXT FROM c INTO n; RAISE NOTICE '%', n;
    CLOSE c;
    CLOSE above;
END $$;
DO $$ DECLARE c refcursor; BEGIN CLOSE c; END $$;
