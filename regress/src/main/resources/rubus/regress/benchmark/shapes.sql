-- many groups
SELECT l_orderkey, sum(l_quantity) AS total FROM lineitem GROUP BY l_orderkey ORDER BY total DESC, l_orderkey LIMIT 10;

-- many groups of two keys
SELECT count(*), max(n) FROM (SELECT l_partkey, l_suppkey, count(*) AS n FROM lineitem GROUP BY 1, 2) AS pairs;

-- many groups of text
SELECT o_comment, count(*) AS n FROM orders GROUP BY o_comment ORDER BY n DESC, o_comment LIMIT 10;

-- groups of text and numbers
SELECT o_clerk, o_orderstatus, min(o_orderdate), max(o_totalprice), avg(o_totalprice) FROM orders GROUP BY 1, 2 ORDER BY 1, 2;

-- rollup
SELECT l_shipmode, l_returnflag, count(*), sum(l_extendedprice) FROM lineitem
GROUP BY ROLLUP (l_shipmode, l_returnflag) ORDER BY 1 NULLS LAST, 2 NULLS LAST;

-- filtered aggregates
SELECT l_linenumber, count(*) FILTER (WHERE l_discount > 0.05), sum(l_tax) FILTER (WHERE l_shipmode = 'AIR'),
    sum(CASE WHEN l_receiptdate > l_commitdate THEN l_quantity ELSE 0 END)
FROM lineitem GROUP BY 1 ORDER BY 1;

-- statistics
SELECT l_shipinstruct, stddev(l_extendedprice::float8), corr(l_quantity::float8, l_extendedprice::float8)
FROM lineitem GROUP BY 1 ORDER BY 1;

-- median
SELECT o_orderpriority, percentile_cont(0.5) WITHIN GROUP (ORDER BY o_totalprice::float8) FROM orders GROUP BY 1 ORDER BY 1;

-- distinct count
SELECT count(DISTINCT l_partkey), count(DISTINCT l_suppkey) FROM lineitem;

-- distinct counts by group
SELECT o_orderpriority, count(DISTINCT o_custkey), count(DISTINCT o_clerk), sum(o_totalprice) FROM orders GROUP BY 1 ORDER BY 1;

-- distinct rows
SELECT DISTINCT l_shipdate, l_shipmode FROM lineitem ORDER BY 1, 2;

-- top rows by number
SELECT l_orderkey, l_linenumber, l_extendedprice, l_comment FROM lineitem ORDER BY l_extendedprice DESC, 1, 2 LIMIT 100;

-- top rows by text
SELECT o_comment, o_orderkey FROM orders ORDER BY o_comment, o_orderkey LIMIT 20;

-- full sort of numbers
SELECT o_orderkey, o_totalprice FROM orders ORDER BY o_totalprice, o_orderkey OFFSET 1499990;

-- full sort of text
SELECT ps_partkey, ps_suppkey FROM partsupp ORDER BY ps_comment, 1, 2 OFFSET 799990;

-- ranking window
SELECT count(*), sum(o_totalprice) FROM (
    SELECT o_totalprice, rank() OVER (PARTITION BY o_custkey ORDER BY o_totalprice DESC) AS place FROM orders) AS ranked
WHERE place <= 2;

-- running total
SELECT max(running) FROM (
    SELECT sum(o_totalprice) OVER (PARTITION BY o_clerk ORDER BY o_orderdate, o_orderkey) AS running FROM orders) AS totals;

-- moving window
SELECT sum(recent), max(step) FROM (
    SELECT sum(ps_availqty) OVER (w ROWS BETWEEN 5 PRECEDING AND CURRENT ROW) AS recent,
        ps_supplycost - lag(ps_supplycost) OVER w AS step
    FROM partsupp WINDOW w AS (PARTITION BY ps_suppkey ORDER BY ps_partkey)) AS moving;

-- string functions
SELECT upper(substr(o_comment, 1, 2)) AS start, count(*), max(length(o_comment)) FROM orders GROUP BY 1 ORDER BY 1;

-- splitting and joining strings
SELECT split_part(p_name, ' ', 1) AS word, max(replace(p_type, ' ', '_') || '/' || p_brand) FROM part GROUP BY 1 ORDER BY 1;

-- like
SELECT count(*) FROM lineitem WHERE l_comment LIKE '%fluffily%ideas%';

-- like in any case
SELECT count(*) FROM orders WHERE o_comment ILIKE '%PENDING DEPOSITS%';

-- regular expression
SELECT count(*) FROM orders WHERE o_comment ~ '.*(quick|slow)ly [a-z]+ (requests|packages).*';

-- regular expression replacement
SELECT regexp_replace(c_phone, '^([0-9]+)-.*$', '\1') AS country, count(*) FROM customer GROUP BY 1 ORDER BY 1;

-- months
SELECT date_trunc('month', l_shipdate::timestamp)::date AS month, count(*), sum(l_quantity) FROM lineitem GROUP BY 1 ORDER BY 1;

-- date arithmetic
SELECT extract(dow FROM l_shipdate) AS weekday, avg(l_receiptdate - l_shipdate) FROM lineitem GROUP BY 1 ORDER BY 1;

-- set operations
SELECT count(*) FROM (
    SELECT o_custkey FROM orders WHERE o_orderdate < DATE '1994-01-01'
    INTERSECT SELECT o_custkey FROM orders WHERE o_orderpriority = '1-URGENT'
    EXCEPT SELECT c_custkey FROM customer WHERE c_acctbal < 0) AS kept;

-- left join
SELECT c_mktsegment, count(*), count(o_orderkey), sum(o_totalprice)
FROM customer LEFT JOIN orders ON o_custkey = c_custkey AND o_orderstatus = 'F' GROUP BY 1 ORDER BY 1;

-- full join
SELECT count(*), count(p_partkey), count(l_partkey)
FROM (SELECT p_partkey FROM part WHERE p_size < 20) AS small
    FULL JOIN (SELECT l_partkey FROM lineitem WHERE l_quantity > 45) AS large ON p_partkey = l_partkey;

-- wide result
SELECT * FROM lineitem WHERE l_shipdate BETWEEN DATE '1995-01-01' AND DATE '1995-01-20' ORDER BY l_orderkey, l_linenumber;
