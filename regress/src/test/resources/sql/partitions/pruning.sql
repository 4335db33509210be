-- Each query must find its rows whichever partitions it skips, also when a plan is used again with other values.
CREATE TABLE r (a int, b int, c text) PARTITION BY RANGE (a, b);
CREATE TABLE r1 PARTITION OF r FOR VALUES FROM (MINVALUE, MINVALUE) TO (1, 2);
CREATE TABLE r2 PARTITION OF r FOR VALUES FROM (1, 2) TO (1, MAXVALUE);
CREATE TABLE r3 PARTITION OF r FOR VALUES FROM (3, MINVALUE) TO (4, 1) PARTITION BY LIST (c);
CREATE TABLE r31 PARTITION OF r3 FOR VALUES IN ('a', NULL);
CREATE TABLE r32 PARTITION OF r3 FOR VALUES IN ('ab', '');
CREATE TABLE r33 PARTITION OF r3 DEFAULT;
CREATE TABLE r4 PARTITION OF r FOR VALUES FROM (4, 1) TO (5, MAXVALUE);
CREATE TABLE rd PARTITION OF r DEFAULT;
CREATE TABLE flat AS
SELECT nullif(a, 7) AS a, nullif(b, 4) AS b, c FROM generate_series(0, 7) a, generate_series(0, 4) b, unnest(ARRAY['', 'a', 'ab', 'b', NULL]) c;
INSERT INTO r SELECT * FROM flat;
SELECT tableoid::regclass::text, count(*) FROM r GROUP BY 1 ORDER BY 1;

CREATE FUNCTION scanned(condition text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  line text;
  leaves text[];
BEGIN
  FOR line IN EXECUTE 'EXPLAIN SELECT * FROM r WHERE ' || condition LOOP
    leaves := leaves || substring(line FROM ' on (r\w+)');
  END LOOP;
  RETURN array_to_string(leaves, ' ');
END $$;
SELECT condition, scanned(condition) FROM (VALUES
  ('a = 1 AND b = 2'), ('a = 1'), ('a = 1 AND b < 2'), ('a = 2'), ('a > 5'), ('a IS NULL'), ('b = 1'), ('a = 3 AND b = 0 AND c = ''ab'''),
  ('a = 3 AND b = 0 AND c IS NULL'), ('a = 3 AND b = 0 AND c IN (''a'', ''z'')'), ('a = 0 AND b = 0 OR a = 5 AND b = 0'), ('a = NULL::int')) c (condition);

CREATE FUNCTION differs(condition text) RETURNS bool LANGUAGE plpgsql AS $$
DECLARE
  result bool;
BEGIN
  EXECUTE format('SELECT (SELECT count(*) FROM r WHERE %1$s) <> (SELECT count(*) FROM flat WHERE %1$s)', condition) INTO result;
  RETURN result;
END $$;
CREATE VIEW operators AS SELECT unnest(ARRAY['=', '<', '<=', '>', '>=', '<>']) AS op;
SELECT count(*), count(*) FILTER (WHERE differs(condition)) FROM (
  SELECT format('a %s %s', op, a) FROM operators, unnest(ARRAY['0', '1', '2', '3', '4', '5::int8', '3.5', '9999999999']) a
  UNION ALL SELECT format('a = %s AND b %s %s', a, op, b) FROM operators, unnest(ARRAY[1, 4]) a, generate_series(1, 2) b
  UNION ALL SELECT format('a IN (3, 4, NULL) AND %L %s c', c, op) FROM operators, unnest(ARRAY['', 'a', 'aa', 'ab']) c
  UNION ALL SELECT format('a %s 3 OR b IS NULL', op) FROM operators) c (condition);

SELECT count(*) FROM r WHERE a = 1 AND b = 1;
SELECT count(*) FROM r WHERE a = 4 AND b = 3;
SELECT count(*) FROM r WHERE a = 6 AND b = 0;
PREPARE within (int, int[]) AS SELECT count(*) FROM r WHERE a >= $1 AND b = ANY ($2);
EXECUTE within(5, '{1}');
EXECUTE within(0, '{1,2}');
EXECUTE within(NULL, '{1}');
ALTER TABLE r DETACH PARTITION r4;
EXECUTE within(5, '{1}');
INSERT INTO rd VALUES (5, 0);
DELETE FROM rd WHERE a = 5 AND b = 0;
ALTER TABLE r ATTACH PARTITION r4 FOR VALUES FROM (4, 1) TO (5, MAXVALUE);
INSERT INTO rd VALUES (5, 0);

CREATE INDEX ON r (a, b);
SELECT n, (SELECT count(*) FROM r WHERE a = n AND b < n) FROM generate_series(0, 6) n;
SELECT count(*) FROM r WHERE a = (SELECT max(a) FROM flat) AND EXISTS (SELECT FROM flat WHERE flat.b = r.b + 3 OR flat.c = r.c || 'b');
SELECT count(*) FROM r x JOIN r y USING (a, b, c) WHERE x.tableoid = 'r31'::regclass;
SELECT count(*), count(r.a) FROM generate_series(5, 9) n LEFT JOIN r ON a = n AND b = 0;
SELECT count(DISTINCT r) FROM r;

CREATE TABLE s (at timestamptz NOT NULL, live bool) PARTITION BY RANGE (at);
CREATE TABLE s2 PARTITION OF s FOR VALUES FROM ('2020-01-02 00:00+00') TO (MAXVALUE);
CREATE TABLE s1 PARTITION OF s FOR VALUES FROM (MINVALUE) TO ('2020-01-02 00:00+00');
CREATE INDEX ON s (at);
INSERT INTO s SELECT timestamptz '2020-01-01 00:00+00' + n * interval '1 minute', n % 2 = 0 FROM generate_series(0, 2999) n;
ANALYZE s;
SELECT at FROM s WHERE at < '2020-01-02 00:02+00' ORDER BY at DESC LIMIT 4;
SELECT at FROM s WHERE at > '2020-01-01 23:57+00' AND live ORDER BY at LIMIT 2;
SELECT min(at), max(at) FROM s;
SELECT count(*) FROM s WHERE at > now() - interval '1 day';
CREATE VIEW none AS SELECT at FROM ONLY s;
SELECT count(*) FROM none;
DROP VIEW operators, none;
DROP TABLE r, flat, s;
DROP FUNCTION scanned, differs;
