-- A BEFORE trigger fires once, for the version that is finally changed.
CREATE TABLE counters (id int PRIMARY KEY, n int, previous int);
INSERT INTO counters VALUES (1, 0);
CREATE FUNCTION remember() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE NOTICE '% -> %', OLD.n, NEW.n;
    NEW.previous := OLD.n;
    RETURN NEW;
END $$;
CREATE TRIGGER remember BEFORE UPDATE ON counters FOR EACH ROW EXECUTE FUNCTION remember();
a> BEGIN;
a> UPDATE counters SET n = n + 1;
b> UPDATE counters SET n = n + 10 RETURNING *;
(waits)
a> COMMIT;
b> (resumes)
-- A volatile function sees what has been committed since its statement began, and a stable one does not.
CREATE FUNCTION latest() RETURNS int VOLATILE LANGUAGE plpgsql AS $$ BEGIN RETURN (SELECT n FROM counters); END $$;
CREATE FUNCTION initial() RETURNS int STABLE LANGUAGE plpgsql AS $$ BEGIN RETURN (SELECT n FROM counters); END $$;
a> BEGIN;
a> SELECT pg_advisory_xact_lock(7340);
a> UPDATE counters SET n = 100;
b> SELECT pg_advisory_xact_lock(7340), latest(), initial();
(waits)
a> COMMIT;
b> (resumes)
