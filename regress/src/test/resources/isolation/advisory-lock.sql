-- A session's advisory lock counts its acquisitions and outlives transactions; a transaction's does not.

a> SELECT pg_advisory_lock(1), pg_advisory_lock(1);
b> SELECT pg_try_advisory_lock(1), pg_try_advisory_xact_lock(2);
b> SELECT pg_advisory_xact_lock(1);
(waits)
a> SELECT pg_advisory_unlock(1);
a> SELECT pg_advisory_unlock(1);
b> (resumes)
a> SELECT pg_advisory_unlock(1), pg_try_advisory_xact_lock(1);
