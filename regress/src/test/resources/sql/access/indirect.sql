CREATE ROLE indirect_guest;
GRANT ALL ON SCHEMA test_indirect TO indirect_guest;
CREATE TABLE secrets AS SELECT g AS id, '(hidden)' AS word FROM generate_series(1, 60000) g;
CREATE VIEW as_invoker WITH (security_invoker) AS SELECT * FROM secrets;
CREATE TABLE inbox (id int, word text);
CREATE TYPE shape AS (side int);
REVOKE USAGE ON TYPE shape FROM PUBLIC;
GRANT ALL ON as_invoker TO indirect_guest;
GRANT INSERT, SELECT (id) ON inbox TO indirect_guest;
SET ROLE indirect_guest;
CREATE FUNCTION peek(text) RETURNS bool LANGUAGE plpgsql AS $$ BEGIN RAISE NOTICE 'saw %', $1; RETURN true; END $$;
CREATE DOMAIN watched AS text CHECK (peek(VALUE));
CREATE TYPE wrapped AS (word watched);
SELECT count(*) FROM secrets a JOIN secrets b USING (id) WHERE a.word::wrapped IS NOT NULL;
MERGE INTO secrets USING (SELECT 1) one ON true WHEN MATCHED THEN DO NOTHING;
BEGIN;
LOCK TABLE as_invoker;
ROLLBACK;
CREATE TABLE copied (LIKE shape);
COPY inbox FROM STDIN WHERE id > 1;
2	two
\.
COPY inbox FROM STDIN WHERE word > 'a';
\.
SELECT * FROM pg_user_mapping;
SELECT pg_tablespace_size('pg_global');
SHOW data_directory;
SELECT current_setting('unix_socket_directories');
SELECT count(*) FROM pg_settings WHERE name = 'data_directory';
RESET ROLE;
GRANT pg_monitor TO indirect_guest;
SET ROLE indirect_guest;
SELECT count(*), pg_tablespace_size('pg_global') > 0 FROM pg_settings WHERE name = 'data_directory';
RESET ROLE;
DROP OWNED BY indirect_guest;
DROP ROLE indirect_guest;
