/// Databases for JUnit 5 tests. It needs `junit-jupiter-api` and PostgreSQL's JDBC driver, which the rest of the server
/// does not. Begin with [RubusExtension].
@NullMarked
package rubus.server.junit;

import org.jspecify.annotations.NullMarked;
