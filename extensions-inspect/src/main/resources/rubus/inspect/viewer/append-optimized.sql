-- name: ao-files
SELECT * FROM gp_toolkit.__gp_aofiles($1::oid::regclass) ORDER BY segno, column_num

-- name: ao-blocks
SELECT * FROM gp_toolkit.__gp_aoblocks($1::oid::regclass, $2::int4, $3::int4, $4::int8, $5::int8) ORDER BY file_offset
