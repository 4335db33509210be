CREATE TABLE teams (id int PRIMARY KEY, name text);
CREATE TABLE players (id int PRIMARY KEY, name text, team int);
INSERT INTO teams VALUES (1, 'red'), (2, 'blue');
CREATE VIEW roster AS SELECT p.id, p.name, t.name AS team, p.id AS same, 0 AS zero FROM players p JOIN teams t ON t.id = p.team;
ALTER VIEW roster ALTER team SET DEFAULT 'red';
CREATE FUNCTION write_roster() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE NOTICE '% % % old % new %', TG_WHEN, TG_LEVEL, TG_OP, OLD, NEW;
    IF TG_LEVEL = 'STATEMENT' OR NEW.name = 'skip' THEN
        RETURN NULL;
    END IF;
    DELETE FROM players WHERE id = OLD.id;
    IF TG_OP = 'DELETE' THEN
        RETURN OLD;
    END IF;
    NEW.name := initcap(NEW.name);
    INSERT INTO players SELECT NEW.id, NEW.name, id FROM teams WHERE name = NEW.team;
    RETURN NEW;
END $$;
CREATE TRIGGER write INSTEAD OF INSERT OR UPDATE ON roster FOR EACH ROW EXECUTE FUNCTION write_roster();
CREATE TRIGGER announce BEFORE INSERT OR DELETE ON roster EXECUTE FUNCTION write_roster();
CREATE TRIGGER conclude AFTER UPDATE ON roster EXECUTE FUNCTION write_roster();

INSERT INTO roster (id, name) VALUES (1, 'ann'), (2, 'skip'), (3, 'cy') RETURNING *;
INSERT INTO roster VALUES (4, 'di', 'blue') ON CONFLICT DO NOTHING;
INSERT INTO roster VALUES (4, 'di', 'blue') ON CONFLICT (id) DO NOTHING;
UPDATE roster SET team = 'blue', name = name || ' b' WHERE id = 1 RETURNING name, team;
UPDATE roster r SET zero = t.id FROM teams t WHERE t.name = r.team AND t.id = 1 RETURNING r.id, r.zero, t.name;
DELETE FROM roster WHERE id = 1;
SELECT pg_relation_is_updatable('roster', false), pg_relation_is_updatable('roster', true);
CREATE TRIGGER remove INSTEAD OF DELETE ON roster FOR EACH ROW EXECUTE FUNCTION write_roster();
DELETE FROM roster WHERE same = 1 RETURNING *;

-- A plain view passes the write on to the triggers, and checks what they return.
CREATE VIEW lower_case AS SELECT id, name FROM roster WHERE name = lower(name) WITH CHECK OPTION;
INSERT INTO lower_case VALUES (5, '5th');
INSERT INTO lower_case VALUES (6, 'ed');
UPDATE lower_case SET name = '6th' RETURNING *;
SELECT * FROM players ORDER BY id;

-- So it does with the triggers of a table.
CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.name := upper(NEW.name); RETURN NEW; END $$;
CREATE TRIGGER shout BEFORE INSERT ON teams FOR EACH ROW EXECUTE FUNCTION shout();
CREATE VIEW quiet AS SELECT * FROM teams WHERE name = lower(name) WITH CHECK OPTION;
INSERT INTO quiet VALUES (3, 'green');
