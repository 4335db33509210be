SET work_mem = '8192kB';
SHOW work_mem;
BEGIN;
SET LOCAL work_mem TO '1GB';
SET lock_timeout = 1500;
SELECT current_setting('work_mem'), current_setting('lock_timeout');
COMMIT;
SELECT current_setting('work_mem'), current_setting('lock_timeout');
BEGIN;
SET lock_timeout = '2min';
ROLLBACK;
SHOW lock_timeout;
RESET lock_timeout;
SELECT current_setting('lock_timeout'), set_config('my.own', 'value', false), current_setting('absent', true);
SHOW my.own;
SHOW TIME ZONE;

SET absent = 1;
SHOW absent;
SET work_mem = 'much';
SET work_mem = 1;
SET enable_seqscan = maybe;
SET port = 1;
SET TimeZone = 'Atlantis';

SET statement_timeout = '50ms';
SELECT pg_sleep(60);

BEGIN;
SET LOCAL lock_timeout = '7s';
SET lock_timeout FROM CURRENT;
COMMIT;
SHOW lock_timeout;
