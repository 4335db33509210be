-- Elements of array variables, in loops that run for long enough to be compiled.
CREATE FUNCTION sums(n int) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    a int[] := '[-2:-1]={5,6}';
    total bigint := 0;
    missing int := 0;
    hole int;
BEGIN
    FOR i IN 0..n LOOP a[i] := i % 7; END LOOP;
    FOR i IN -5..n + 5 LOOP
        total := total + coalesce(a[i] * a[a[i - 1]], 100);
        IF a[i + 1] + 1 IS NULL THEN missing := missing + 1; END IF;
        total := total + CASE WHEN i <> 3000 THEN coalesce(a[10 / (i - 3000)], 0) ELSE 0 END;
    END LOOP;
    RETURN concat_ws(' ', total, missing, array_dims(a), a[hole], a[2147483647], a[-2147483647], a[1][1]);
END $$;
SELECT sums(5000);

CREATE FUNCTION words(n int) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    a text[] := '{}';
    seen text := '';
BEGIN
    FOR i IN 1..n LOOP a := a || repeat('x', i % 9); END LOOP;
    FOR i IN REVERSE n..1 BY 3 LOOP
        a[i] := left(a[n + 1 - i] || i, i % 13);
        seen := md5(seen || a[i] || a[n]);
    END LOOP;
    a := a[2:];
    seen := seen || a[n - 1];
    a[4] := NULL;
    a[5] := 'after a hole';
    RETURN concat_ws(' ', seen, md5(a::text), a[3], a[4], a[5], a[6]);
END $$;
SELECT words(3000);

CREATE TYPE pair AS (weight float8, names text[]);
CREATE FUNCTION others() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    grid numeric[] := array_fill(0, ARRAY[2, 3], ARRAY[0, 1]);
    pairs pair[] := ARRAY[(1, '{a}')::pair];
    one pair := (2, '{b}');
    short varchar(2)[] := '{a}';
    nothing int[];
    before text := one::text;
BEGIN
    FOR i IN 0..1 LOOP
        FOR j IN 1..3 LOOP grid[i][j] := 10 ^ (4 * j) + coalesce(grid[i][j - 1], i); END LOOP;
    END LOOP;
    one.names[2] := 'longer';
    pairs[2] := one;
    one.names[1] := 'changed';
    pairs[3] := one;
    pairs[1] := pairs[3];
    short[2] := 'b    ';
    RETURN concat_ws(' ', grid, grid[2][1], before, pairs, pairs[2], pairs = pairs::text::pair[], short, nothing[1]);
END $$;
SELECT others();

-- Strings grow in place too.
CREATE FUNCTION strings(n int) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    s text := '';
    v varchar := 'v';
    short varchar(3) := 'a';
    b bytea := '';
    copy text;
    unset text;
    required text NOT NULL := 'r';
BEGIN
    FOR i IN 1..n LOOP
        copy := s || '.';
        s := s || i || ',' || left(s, 2);
        b := b || '\x01ff'::bytea;
        IF i % 1000 = 0 THEN v := v || v || i; s := right(s, 9); END IF;
    END LOOP;
    unset := unset || 'x';
    BEGIN s := s || 'lost' || 1 / (n - n); EXCEPTION WHEN division_by_zero THEN s := s || '!'; END;
    BEGIN short := short || 'bcd'; EXCEPTION WHEN string_data_right_truncation THEN s := s || short; END;
    BEGIN required := required || unset; EXCEPTION WHEN null_value_not_allowed THEN s := s || required; END;
    copy := md5(copy);
    short := short || unset;
    s := s || coalesce(short, v);
    RETURN concat_ws(' ', md5(s), right(s, 20), copy, v, md5(b), unset);
END $$;
SELECT strings(3500), strings(2);
