package rubus.regress.random;

/// An expression that a query may use as it would a column.
record Term(String sql, Family family) {}
