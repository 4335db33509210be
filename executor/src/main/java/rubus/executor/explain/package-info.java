/// EXPLAIN: a plan as text, JSON, YAML or XML, in PostgreSQL's layout. Begin with [Explain].
@NullMarked
package rubus.executor.explain;

import org.jspecify.annotations.NullMarked;
