SELECT B'101', X'1f', '0110'::bit(2), B'1'::bit(3), B'101'::varbit(2), 'x0F'::varbit, B''::varbit, 44::bit(10), (-2)::bit(70), B'1110'::int, X'FFFFFFFF'::int, X'FFFFFFFF'::bigint;
SELECT B'12';
SELECT B'10' || B'011', B'1100' & B'1010', B'1100' | B'1010', B'1100' # B'1010', ~B'10', B'10001' << 1, B'10001' >> -2;
SELECT B'1' & B'10';
SELECT length(b), octet_length(b), bit_count(b), position(B'11' IN b), substring(b FROM 2 FOR 3), overlay(b PLACING B'00' FROM 8), get_bit(b, 2), set_bit(b, 1, 1) FROM (SELECT B'101011111' b) s;
CREATE TABLE flags (id int, exact bit(3), loose varbit(9));
INSERT INTO flags VALUES (1, B'101', B'1'), (2, '011', B'10'), (3, B'111', B'011111111'), (4, NULL, B'');
INSERT INTO flags VALUES (5, B'1', NULL);
INSERT INTO flags VALUES (5, NULL, X'FFF');
SELECT * FROM flags WHERE exact <> B'000' OR loose = '' ORDER BY loose;
SELECT bit_and(exact), bit_or(exact), bit_xor(exact) FROM flags;

SELECT '192.168.1.5/24'::inet, '10.0.0.1'::inet, '10.0.0.1'::inet::text, '10.1/16'::inet, '192.168'::cidr, '10.1.2.3'::cidr, '2001:DB8:0:0:1:0:0:1/64'::inet, '::ffff:1.2.3.4'::inet, '::1'::inet, '::'::cidr, '::1.2.3.4'::inet;
SELECT '10.1'::inet;
SELECT '256.0.0.1'::inet;
SELECT '1.2.3.4/33'::inet;
SELECT 'localhost'::inet;
SELECT '1::2::3'::inet;
SELECT '10.0.0.1/8'::cidr;
CREATE TABLE hosts (a inet PRIMARY KEY, m macaddr);
INSERT INTO hosts VALUES ('10.0.0.9/8', '08:00:2b:01:02:03'), ('10.0.0.0/24', '0800.2B01.0204'), ('10.0.0.1', '8-0-2b-1-2-5'), ('9.1.1.1', '08002b010206'), ('::1', NULL), ('10.0.0.0/8', NULL);
SELECT a, m, host(a), masklen(a), family(a), network(a), broadcast(a), netmask(a), hostmask(a), a << '10/8'::cidr, a <<= '10.0.0.0/8', a && '10.0.0.1' FROM hosts ORDER BY a;
SELECT min(a), max(a), count(DISTINCT m) FROM hosts;
SELECT inet '10.0.0.255' + 1, inet '10.0.1.0' - inet '10.0.0.1', ~inet '0.0.0.255', inet '1.2.3.4' & '0.0.0.6', set_masklen(cidr '10.1.0.0/16', 8), inet_merge('10.1.0.1', '10.2.0.1'), abbrev(cidr '10.1.0.0/16');
SELECT inet '255.255.255.255' + 1;
SELECT 'zz:00:2b:01:02:03'::macaddr;

SELECT '$1,234.565'::money, '(5)'::money, '-.5'::money, 12::money, 0.005::money, '92233720368547758.07'::money::numeric;
SELECT '1x'::money;
SELECT '92233720368547758.08'::money;
SELECT m + m, m - '1', m * 3, 0.5 * m, m / 3, m / 3.0, m / '4'::money, m > '9' FROM (SELECT '10.01'::money m) s;
SELECT sum(m), max(m) FROM (VALUES ('1.10'::money), ('2'), (NULL)) v(m);
SELECT '1'::money / 0;

CREATE TABLE bit_lengths (fixed bit(3), varying_bits varbit(9), unlimited varbit);
SELECT column_name::text, character_maximum_length::int FROM information_schema.columns
WHERE table_schema = current_schema AND table_name = 'bit_lengths' ORDER BY ordinal_position;
