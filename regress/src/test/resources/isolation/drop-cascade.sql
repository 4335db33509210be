CREATE SCHEMA drop_cascade_old;
CREATE TABLE drop_cascade_old.rescued (id int);
CREATE SEQUENCE ids;

-- A table that leaves a schema while the schema is being dropped stays.
a> BEGIN;
a> ALTER TABLE drop_cascade_old.rescued SET SCHEMA test_drop_cascade;
b> DROP SCHEMA drop_cascade_old CASCADE;
(waits)
a> COMMIT;
b> (resumes)
SELECT count(*) FROM rescued;

-- A dependency that has yet to commit is waited for.
a> BEGIN;
a> ALTER TABLE rescued ALTER id SET DEFAULT nextval('ids');
b> DROP SEQUENCE ids;
(waits)
a> COMMIT;
b> (resumes)
