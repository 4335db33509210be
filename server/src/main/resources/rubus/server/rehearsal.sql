CREATE TABLE t (id serial PRIMARY KEY, body text, amount numeric, at timestamptz DEFAULT now());
INSERT INTO t (body, amount) SELECT 'row ' || n, n FROM generate_series(1, 100) n;
UPDATE t SET amount = amount + 1 WHERE id = 1;
DELETE FROM t WHERE id = 2;
SELECT version(), relname FROM pg_class WHERE relname LIKE 't%';

CREATE TABLE model AS
SELECT n / 3 * 4::bigint AS visit, n * 7919::bigint % 20000 AS person, n % 40 AS site, (n % 9973 * 0.25)::numeric(12, 2) AS spent,
    (n % 11 * 0.01)::numeric(12, 2) AS rate, date '2020-01-01' + n * 31 % 2000 AS day, ('kind ' || n % 5)::varchar(9) AS kind,
    md5(n::text)::varchar(40) AS note
FROM generate_series(1, 150000) n;
CREATE TABLE people AS SELECT n::bigint AS person, n % 25 AS town, 'name ' || n AS name FROM generate_series(1, 20000) n;
COPY model TO 'DIRECTORY/rows';
CREATE VIEW kinds AS SELECT amname FROM pg_am WHERE amtype = 't';

DO $$
DECLARE
    method text;
BEGIN
    FOR method IN SELECT * FROM kinds LOOP
        EXECUTE format('CREATE TABLE events (LIKE model) USING %I', method);
        COPY events FROM 'DIRECTORY/rows';
        FOR round IN 1..3 LOOP
            PERFORM kind, site % 2, count(*), sum(spent * (1 - rate)), sum(spent + rate), avg(spent), max(day) FROM events
            WHERE day < date '2025-01-01' - interval '9 days' GROUP BY 1, 2 ORDER BY 1, 2;
            PERFORM name, visit, sum(spent * rate) AS total FROM events JOIN people USING (person)
            WHERE town < 9 AND rate BETWEEN 0.02 AND 0.08 AND kind IN ('kind 1', 'kind 2') GROUP BY 1, 2 ORDER BY total DESC LIMIT 9;
            PERFORM extract(year FROM a.day), sum(CASE WHEN a.kind LIKE '%1' OR a.site = 2 THEN a.spent ELSE 0 END) / sum(b.spent + 1)
            FROM events a JOIN events b USING (visit, site) WHERE b.day > '2024-01-01' AND a.rate < a.spent GROUP BY 1;
            PERFORM substr(name, 1, 6), count(visit), count(DISTINCT site) FROM people LEFT JOIN events
            ON events.person = people.person AND note NOT LIKE '%ab%cd%' GROUP BY 1 ORDER BY 2 DESC;
            PERFORM name FROM people p WHERE EXISTS (SELECT FROM events WHERE person = p.person AND site <> p.town)
            AND NOT EXISTS (SELECT FROM events WHERE person = p.person AND kind = 'kind 3')
            AND town > (SELECT avg(spent) / 100 FROM events WHERE person = p.person)
            AND person NOT IN (SELECT visit FROM events GROUP BY 1 HAVING sum(spent) > (SELECT max(spent) FROM events));
            PERFORM rank() OVER (PARTITION BY site ORDER BY spent), note FROM events WHERE rate = 0 ORDER BY note;
        END LOOP;
        ALTER TABLE events ADD UNIQUE (note);
        CREATE INDEX ON events (person);
        ANALYZE events;
        UPDATE events SET spent = spent + 1 WHERE site < 3;
        INSERT INTO events (person, note) SELECT person, md5((person * 15)::text) FROM people WHERE town < 9
        ON CONFLICT (note) DO UPDATE SET site = events.site + 1;
        DELETE FROM events WHERE site > 30;
        DROP TABLE events;
    END LOOP;
END
$$;

CREATE TABLE loaded (id serial, LIKE model, filler char(20) NOT NULL DEFAULT '');
COPY loaded (visit, person, site, spent, rate, day, kind, note) FROM 'DIRECTORY/rows' (FREEZE);
ALTER TABLE loaded ADD PRIMARY KEY (id);
DELETE FROM loaded WHERE site = 7;
INSERT INTO loaded (person) SELECT person FROM people;
DO $$ BEGIN
    EXECUTE (SELECT 'INSERT INTO model VALUES ' || string_agg(format('(%s, %s, %s, %s, NULL, %L, %L, %L)',
        visit, person, site, spent, day, kind, note), ', ') FROM loaded WHERE site = 1);
END $$;

VACUUM ANALYZE loaded;

VACUUM FULL loaded;

CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.details := jsonb_set(NEW.details, '{by}', to_jsonb(current_user::text));
    RETURN NEW;
END
$$;

DO $$
DECLARE
    method text;
    line record;
BEGIN
    FOR method IN SELECT amname FROM kinds, generate_series(1, 5) LOOP
        EXECUTE format($table$CREATE TABLE lines (
            id bigserial PRIMARY KEY, owner int NOT NULL REFERENCES t, code uuid DEFAULT gen_random_uuid(),
            amount numeric(12, 2) CHECK (amount > 0), details jsonb DEFAULT '{"tags": ["new"]}') USING %I$table$, method);
        CREATE INDEX ON lines (owner, code);
        ALTER TABLE lines ADD note varchar(20);
        CREATE TRIGGER stamp BEFORE UPDATE ON lines FOR EACH ROW EXECUTE FUNCTION stamp();
        FOR n IN 3..22 LOOP
            INSERT INTO lines (owner, amount) VALUES (n, n) RETURNING * INTO line;
            INSERT INTO lines VALUES (line.id, n) ON CONFLICT (id) DO UPDATE SET amount = lines.amount + 1;
            UPDATE lines SET note = details ->> 'by' WHERE id = line.id AND details @> '{"tags": []}';
            PERFORM * FROM lines LEFT JOIN t ON t.id = owner WHERE owner IN (n, 1) ORDER BY code LIMIT 5;
            DELETE FROM lines WHERE id = line.id - 10;
        END LOOP;
        CREATE TEMPORARY TABLE picked AS SELECT * FROM lines;
        TRUNCATE picked;
        DROP TABLE lines, picked;
    END LOOP;
END
$$;
